#include "platform/egl.hpp"

#ifndef __APPLE__
#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#endif

#include <array>

namespace lifescope::egl {

#ifdef __APPLE__

void* resetAwareContext(int /*version*/) {
    return nullptr;
}

std::optional<int> indexOf(std::string_view /*card*/) {
    return std::nullopt;
}

#else

void* resetAwareContext(int version) {
    if (eglGetCurrentContext() == EGL_NO_CONTEXT) return nullptr;
    EGLDisplay display = eglGetCurrentDisplay();
    std::array<EGLint, 3> identity{EGL_CONFIG_ID, 0, EGL_NONE};
    eglQueryContext(display, eglGetCurrentContext(), EGL_CONFIG_ID, &identity[1]);
    EGLConfig config = nullptr;
    EGLint found = 0;
    eglChooseConfig(display, identity.data(), &config, 1, &found);
    const auto attributes = std::to_array<EGLint>(
        {EGL_CONTEXT_MAJOR_VERSION, version / 100, EGL_CONTEXT_MINOR_VERSION, version / 10 % 10,
         EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY, EGL_LOSE_CONTEXT_ON_RESET, EGL_NONE});
    return eglCreateContext(display, config, EGL_NO_CONTEXT, attributes.data());
}

std::optional<int> indexOf(std::string_view card) {
    const auto list = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    const auto describe =
        reinterpret_cast<PFNEGLQUERYDEVICESTRINGEXTPROC>(eglGetProcAddress("eglQueryDeviceStringEXT"));
    std::array<EGLDeviceEXT, 8> devices{};  // As many as SDL looks at.
    EGLint count = 0;
    if (list != nullptr && describe != nullptr) list(devices.size(), devices.data(), &count);
    for (int index = 0; index < count; ++index)
        if (const char* file = describe(devices.at(index), EGL_DRM_DEVICE_FILE_EXT))
            if (std::string_view(file).ends_with(card)) return index;
    return std::nullopt;
}

#endif

}  // namespace lifescope::egl
