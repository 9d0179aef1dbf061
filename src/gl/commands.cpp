#include "gl/commands.hpp"

#include <SDL_video.h>

#include <atomic>
#include <memory>

#include "core/refusal.hpp"
#include "gl/handle.hpp"

namespace lifescope::gl {
namespace {

std::atomic<int> resets = 0;
/// A driver says so only until it has finished resetting.
thread_local bool sawReset = false;

void destroyQuery(GLuint name) {
    glDeleteQueries(1, &name);
}

void destroyFence(GLsync fence) {
    glDeleteSync(fence);
}

struct Receipt {
    Handle<destroyQuery> timer{generated(glGenQueries)};
    Handle<destroyFence, GLsync> fence;
    /// A software renderer does some of the work as it is given it, where its timer does not see.
    Seconds submitting{};
    Stopwatch sinceBegun;

    [[nodiscard]] bool doneWithin(std::chrono::nanoseconds patience) const {
        const GLenum status = glClientWaitSync(fence.get(), 0, patience.count());
        return status != GL_TIMEOUT_EXPIRED;
    }

    [[nodiscard]] Seconds cost() const {
        while (!doneWithin(std::chrono::milliseconds(100))) check();
        GLuint64 nanoseconds = 0;
        // A device that has dropped the work never fills in its timer, and the driver would wait for ever.
        GLint available = GL_FALSE;
        glGetQueryObjectiv(timer.get(), GL_QUERY_RESULT_AVAILABLE, &available);
        if (available == GL_TRUE) glGetQueryObjectui64v(timer.get(), GL_QUERY_RESULT, &nanoseconds);
        check();
        if (available == GL_FALSE) return sinceBegun.elapsed();
        return std::max(submitting, Seconds{1e-9 * static_cast<double>(nanoseconds)});
    }
};

}  // namespace

bool lost() {
    // With no context current, as when none could be had after a reset, GL's functions may not be called.
    if (SDL_GL_GetCurrentContext() == nullptr) return true;
    if (GLEW_ARB_robustness && glGetGraphicsResetStatusARB() != GL_NO_ERROR) sawReset = true;
    return sawReset;
}

void check() {
    const GLenum error = glGetError();
    sawReset |= error == GL_CONTEXT_LOST;
    if (lost()) throw DeviceLost();
    if (error == GL_OUT_OF_MEMORY) throw Refusal("the graphics device is out of memory");
    if (error != GL_NO_ERROR) throw Refusal("the graphics driver reported error {:#06x}", error);
}

void finish() {
    glFinish();
    check();
}

Pending<Seconds> timed(const std::function<void()>& work) {
    const auto receipt = std::make_shared<Receipt>();
    glBeginQuery(GL_TIME_ELAPSED, receipt->timer.get());
    try {
        work();
    } catch (...) {
        glEndQuery(GL_TIME_ELAPSED);
        throw;
    }
    glEndQuery(GL_TIME_ELAPSED);
    receipt->submitting = receipt->sinceBegun.elapsed();
    receipt->fence = Handle<destroyFence, GLsync>(glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0));
    glFlush();
    return {[receipt] { return receipt->doneWithin({}); }, [receipt] { return receipt->cost(); }};
}

int resetCount() {
    return resets;
}

void countReset() {
    ++resets;
    sawReset = false;
}

}  // namespace lifescope::gl
