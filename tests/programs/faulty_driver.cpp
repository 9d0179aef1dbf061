// Linked into a copy of the program, this stands between it and GL, and misbehaves as the environment says.
//   DRIVER_NAME    the renderer's name. It then gives exactly the version that was asked for, as NVIDIA does.
//   DRIVER_SKIPS   "compute" or "draw": commands that it leaves undone
//   DRIVER_RESET   a file. Once that holds a number, it is removed, and the device is reset so many checks
//   later.

#include <GL/glew.h>
#include <SDL_video.h>
#include <dlfcn.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <string_view>

namespace {

std::atomic<int> checksLeft = -1;
PFNGLDISPATCHCOMPUTEPROC realDispatch = nullptr;

template <class Function>
Function* real(Function& /*standIn*/, const char* name) {
    return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

bool skips(std::string_view commands) {
    const char* skipped = std::getenv("DRIVER_SKIPS");
    return checksLeft == 0 || (skipped != nullptr && commands == skipped);
}

GLenum resetStatus() {
    if (const char* file = std::getenv("DRIVER_RESET"); file != nullptr && checksLeft < 0) {
        if (int count = 0; std::ifstream(file) >> count && std::remove(file) == 0) checksLeft = count;
    } else if (int left = checksLeft; left > 0) {
        checksLeft.compare_exchange_strong(left, left - 1);
    }
    return checksLeft == 0 ? GL_GUILTY_CONTEXT_RESET : GL_NO_ERROR;
}

void dispatch(GLuint across, GLuint down, GLuint deep) {
    if (!skips("compute")) realDispatch(across, down, deep);
}

}  // namespace

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
GLenum glewInit() {
    const GLenum status = real(glewInit, "glewInit")();
    // It is called for each new context, and that is on a device that works.
    if (checksLeft == 0) checksLeft = -1;
    glGetGraphicsResetStatusARB = resetStatus;
    realDispatch = glDispatchCompute;
    glDispatchCompute = dispatch;
    return status;
}

void glDrawArrays(GLenum mode, GLint first, GLsizei count) {
    if (!skips("draw")) real(glDrawArrays, "glDrawArrays")(mode, first, count);
}

const GLubyte* glGetString(GLenum name) {
    const char* renderer = std::getenv("DRIVER_NAME");
    if (renderer != nullptr && (name == GL_RENDERER || name == GL_VENDOR))
        return reinterpret_cast<const GLubyte*>(renderer);
    return real(glGetString, "glGetString")(name);
}

void glGetIntegerv(GLenum name, GLint* values) {
    if (std::getenv("DRIVER_NAME") == nullptr || (name != GL_MAJOR_VERSION && name != GL_MINOR_VERSION))
        return real(glGetIntegerv, "glGetIntegerv")(name, values);
    SDL_GL_GetAttribute(
        name == GL_MAJOR_VERSION ? SDL_GL_CONTEXT_MAJOR_VERSION : SDL_GL_CONTEXT_MINOR_VERSION, values);
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
