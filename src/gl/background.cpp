#include "gl/background.hpp"

#include <future>
#include <optional>

namespace lifescope::gl {

Background::Background(const Context& context) : context_(context.sibling()) {
    std::promise<void> started;
    std::future<void> outcome = started.get_future();
    thread_ = std::jthread([this, started = std::move(started)](const std::stop_token& stop) mutable {
        std::optional<Context::Use> use;
        try {
            use.emplace(*context_);
        } catch (...) {
            return started.set_exception(std::current_exception());
        }
        started.set_value();
        serve(stop);
    });
    // SDL and the window system are then left to the main thread.
    outcome.get();
}

void Background::add(Task task) {
    const std::lock_guard lock(mutex_);
    tasks_.push_back(std::move(task));
    added_.notify_one();
}

void Background::serve(const std::stop_token& stop) {
    for (;;) {
        std::unique_lock lock(mutex_);
        added_.wait(lock, stop, [&] { return !tasks_.empty(); });
        if (stop.stop_requested()) return;
        const Task task = std::move(tasks_.front());
        tasks_.pop_front();
        lock.unlock();
        task(context_, stop);
    }
}

}  // namespace lifescope::gl
