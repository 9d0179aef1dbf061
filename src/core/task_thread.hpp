#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <mutex>
#include <thread>

namespace lifescope {

/// A thread that runs tasks in turn. It starts with the first, and runs them all before it ends.
class TaskThread {
public:
    /// It must not throw. The token tells it that the thread's owner is waiting to go.
    using Task = std::function<void(const std::stop_token&)>;

    void add(Task task);
    /// The tasks that have yet to finish.
    [[nodiscard]] std::size_t backlog() const;
    /// Asks the tasks to stop, and waits for them all. More may be added afterwards.
    void finish() { thread_ = {}; }

private:
    void serve(const std::stop_token& stop);

    mutable std::mutex mutex_;
    std::condition_variable_any added_;
    std::deque<Task> tasks_;
    std::jthread thread_;
};

}  // namespace lifescope
