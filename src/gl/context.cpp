#include "gl/context.hpp"

#include <GL/glew.h>
#include <SDL.h>

#include <array>
#include <string_view>

#include "core/memory.hpp"
#include "core/refusal.hpp"

namespace lifescope::gl {
namespace {

#ifdef __linux__
/// SDL's driver for GL through EGL with no display. Other systems have no EGL, and use a hidden window.
constexpr const char* headlessDriver = "offscreen";
/// Left to choose, SDL would fall back to `offscreen`, and the window would run unseen for ever.
constexpr const char* visibleDrivers = "x11,wayland,kmsdrm";
#else
constexpr const char* headlessDriver = nullptr;
constexpr const char* visibleDrivers = nullptr;
#endif

int integer(GLenum name) {
    std::array<GLint, 4> values{};  // Some queries write four.
    glGetIntegerv(name, values.data());
    return values[0];
}

void loadFunctions() {
    glewExperimental = GL_TRUE;
    // On EGL, a GLEW built for GLX loads every function and then reports that it found no GLX display.
    const GLenum status = glewInit();
    if (status != GLEW_OK && status != GLEW_ERROR_NO_GLX_DISPLAY)
        throw Refusal("cannot load OpenGL: {}", reinterpret_cast<const char*>(glewGetErrorString(status)));
    glGetError();  // GLEW's own probing can leave an error in a core context.
}

Device describeDevice() {
    Device device;
    device.renderer = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    device.version = 100 * integer(GL_MAJOR_VERSION) + 10 * integer(GL_MINOR_VERSION);
    for (const char* name : {"llvmpipe", "softpipe", "SwiftShader", "Software", "Basic Render"})
        device.software |= device.renderer.find(name) != std::string::npos;
    device.longestTextureSide = integer(GL_MAX_TEXTURE_SIZE);
    // No query gives this. Mesa's software drivers fail a little above 1.5 GiB; others address a texture
    // with 32 bits.
    device.largestTexture = Bytes::mebibytes(device.software ? 1536 : 4095);
    if (device.version >= 430) device.sharedMemory.count = integer(GL_MAX_COMPUTE_SHARED_MEMORY_SIZE);
    return device;
}

}  // namespace

Context::Video::Video() {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    // SDL would otherwise turn off the desktop's compositor for as long as the window is open.
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0)
        throw Refusal("there is no display to open a window on ({}); `lifescope run` needs none",
                      SDL_GetError());
}

Context::Video::~Video() {
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
}

Context::Context(Size size, unsigned windowFlags)
    : window_(nullptr, SDL_DestroyWindow), context_(nullptr, SDL_GL_DeleteContext) {
    // Drivers answer a request for 3.3 core with the newest core version that they have.
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    window_.reset(SDL_CreateWindow("Lifescope", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                   static_cast<int>(size.width), static_cast<int>(size.height),
                                   SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN | windowFlags));
    if (window_) context_.reset(SDL_GL_CreateContext(window()));
    if (!context_) throw Refusal("OpenGL 3.3 is not available: {}", SDL_GetError());
    loadFunctions();
    device_ = describeDevice();
    if (device_.version < 330) throw Refusal("OpenGL 3.3 is not available on {}", device_.renderer);

    // A core context draws nothing without a vertex array, even an empty one. It goes with the context.
    GLuint vertexArray = 0;
    glGenVertexArrays(1, &vertexArray);
    glBindVertexArray(vertexArray);
    glDisable(GL_DITHER);
}

std::shared_ptr<Context> Context::headless() {
    // It overrides a desktop's choice, and that of sdl2-compat, which asks for X11 in any program that has
    // GLEW.
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, headlessDriver, SDL_HINT_OVERRIDE);
    return std::shared_ptr<Context>(new Context({1, 1}, 0));
}

std::shared_ptr<Context> Context::windowed(Size size) {
    SDL_SetHint(SDL_HINT_VIDEODRIVER, visibleDrivers);
    return std::shared_ptr<Context>(new Context(size, SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI));
}

Bytes Context::textureMemory() const {
    const auto kibibytes = [](GLenum name) { return Bytes{static_cast<std::uint64_t>(integer(name)) << 10}; };
    if (device_.software) return usableMemory();
    if (GLEW_NVX_gpu_memory_info) return kibibytes(GL_GPU_MEMORY_INFO_CURRENT_AVAILABLE_VIDMEM_NVX);
    if (GLEW_ATI_meminfo) return kibibytes(GL_TEXTURE_FREE_MEMORY_ATI);
    return {machineMemory().count / 2};
}

}  // namespace lifescope::gl
