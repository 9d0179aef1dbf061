#include "gl/context.hpp"

#include <GL/glew.h>
#include <SDL.h>

#include <thread>

#include "core/refusal.hpp"
#include "gl/handle.hpp"
#include "platform/card_choice.hpp"
#include "platform/egl.hpp"
#include "platform/video_drivers.hpp"

namespace lifescope::gl {
namespace {

void loadFunctions() {
    glewExperimental = GL_TRUE;
    // On EGL, a GLEW built for GLX loads every function and then reports that it found no GLX display.
    const GLenum status = glewInit();
    if (status != GLEW_OK && status != GLEW_ERROR_NO_GLX_DISPLAY)
        throw Refusal("cannot load OpenGL: {}", reinterpret_cast<const char*>(glewGetErrorString(status)));
    glGetError();  // GLEW's own probing can leave an error in a core context.
}

/// NVIDIA gives exactly the version that is asked for, and compute shaders need 4.3. macOS stops at 4.1.
void* newestContext(SDL_Window* window) {
    for (const int major : {4, 3}) {
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, major);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
        for (const int onReset : {SDL_GL_CONTEXT_RESET_LOSE_CONTEXT, SDL_GL_CONTEXT_RESET_NO_NOTIFICATION}) {
            SDL_GL_SetAttribute(SDL_GL_CONTEXT_RESET_NOTIFICATION, onReset);
            if (void* context = SDL_GL_CreateContext(window)) return context;
        }
    }
    throw Refusal("OpenGL 3.3 is not available: {}", SDL_GetError());
}

}  // namespace

Context::Video::Video() {
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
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
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    window_.reset(SDL_CreateWindow("", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                   static_cast<int>(size.width), static_cast<int>(size.height),
                                   SDL_WINDOW_OPENGL | SDL_WINDOW_HIDDEN | windowFlags));
    if (!window_) throw Refusal("OpenGL 3.3 is not available: {}", SDL_GetError());
    create();
}

void Context::create() {
    context_.reset(newestContext(window()));
    // A sibling is made only while no other thread uses GL, so the functions can be loaded again.
    loadFunctions();
    device_ = Device::current();
    if (device_.version < 330) throw Refusal("OpenGL 3.3 is not available on {}", device_.renderer);
    if (void* better = egl::resetAwareContext(device_.version)) {
        context_.reset(better);
        makeCurrent();
    }
    // A core context draws nothing without a vertex array, even an empty one. It goes with the context.
    glBindVertexArray(generated(glGenVertexArrays));
    glDisable(GL_DITHER);
}

void Context::makeCurrent() const {
    if (SDL_GL_MakeCurrent(window(), native()) != 0) throw Refusal("cannot use OpenGL: {}", SDL_GetError());
}

std::shared_ptr<Context> Context::headless() {
    // It overrides a desktop's choice, and that of sdl2-compat, which asks for X11 in any program that has
    // GLEW.
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, headlessDriver, SDL_HINT_OVERRIDE);
    if (const auto card = IdleCard::find())
        if (const auto index = egl::indexOf(card->name))
            SDL_SetHint("SDL_HINT_EGL_DEVICE", std::to_string(*index).c_str());
    return std::shared_ptr<Context>(new Context({1, 1}, 0));
}

std::shared_ptr<Context> Context::windowed(Size size) {
    SDL_SetHint(SDL_HINT_VIDEODRIVER, visibleDrivers());
    constexpr unsigned flags = SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
    if (const auto card = IdleCard::find()) {
        card->choose();
        try {
            return std::shared_ptr<Context>(new Context(size, flags));
        } catch (const Refusal&) {
            // The display server has not been set up to show what that card draws.
            card->withdraw();
        }
    }
    return std::shared_ptr<Context>(new Context(size, flags));
}

std::shared_ptr<Context> Context::sibling() const {
    try {
        std::shared_ptr<Context> other(new Context({1, 1}, 0));
        makeCurrent();
        return other;
    } catch (const Refusal&) {
        makeCurrent();
        throw;
    }
}

Context::Use::Use(const Context& context) : window_(context.window()) {
    context.makeCurrent();
}

Context::Use::~Use() {
    SDL_GL_MakeCurrent(window_, nullptr);
    // SDL frees what it keeps for a thread only if it started that thread.
    SDL_TLSCleanup();
}

void Context::renew() {
    context_.reset();
    countReset();
    // No context can be had until the driver has finished resetting.
    for (const Stopwatch watch;; std::this_thread::sleep_for(std::chrono::milliseconds(100))) {
        try {
            return create();
        } catch (const Refusal&) {
            if (watch.elapsed() > Seconds{10}) throw;
        }
    }
}

}  // namespace lifescope::gl
