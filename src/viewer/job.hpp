#pragma once

#include <coroutine>
#include <exception>
#include <memory>
#include <string_view>
#include <utility>

namespace lifescope {

/// What a job says of itself whenever it pauses.
struct Activity {
    /// A literal. Empty for work that the user need not know about.
    std::string_view label;
    double fraction = 0;
    /// Whether the job may be abandoned here and leave everything in order.
    enum class Stopping { safe, unsafe } stopping = Stopping::safe;
};

/// Long work that runs on the caller's thread a few milliseconds at a time, as GL requires. It is a coroutine
/// that pauses with `co_yield Activity{...}`, and runs another job through with `co_yield job`.
/// Destroying it abandons it.
class [[nodiscard]] Job {
public:
    struct promise_type {  // NOLINT(readability-identifier-naming): the language fixes these names.
        Activity activity;
        std::unique_ptr<Job> inner;
        std::exception_ptr failure;

        // NOLINTBEGIN(readability-identifier-naming)
        Job get_return_object() { return Job(Handle::from_promise(*this)); }
        std::suspend_always initial_suspend() noexcept { return {}; }
        std::suspend_always final_suspend() noexcept { return {}; }
        void return_void() {}
        void unhandled_exception() { failure = std::current_exception(); }
        std::suspend_always yield_value(Activity now) {
            activity = now;
            return {};
        }
        std::suspend_always yield_value(Job&& job) {
            inner = std::make_unique<Job>(std::move(job));
            return {};
        }
        // NOLINTEND(readability-identifier-naming)
    };

    Job(Job&& other) noexcept : handle_(std::exchange(other.handle_, {})) {}
    Job& operator=(Job&& other) noexcept {
        std::swap(handle_, other.handle_);
        return *this;
    }
    ~Job() {
        if (!handle_) return;
        // The inner job may still be using this one's variables, which would otherwise go first.
        handle_.promise().inner.reset();
        handle_.destroy();
    }

    /// Runs to the next pause. Returns whether there is more to do.
    bool resume() {
        promise_type& promise = handle_.promise();
        while (!promise.inner || !promise.inner->resume()) {
            promise.inner.reset();
            handle_.resume();
            if (promise.failure) std::rethrow_exception(promise.failure);
            if (!promise.inner) return !handle_.done();
        }
        promise.activity = promise.inner->activity();
        return true;
    }

    [[nodiscard]] Activity activity() const { return handle_.promise().activity; }

private:
    using Handle = std::coroutine_handle<promise_type>;

    explicit Job(Handle handle) : handle_(handle) {}

    Handle handle_;
};

}  // namespace lifescope
