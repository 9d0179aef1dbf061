#include "core/task_thread.hpp"

#include <utility>

namespace lifescope {

void TaskThread::add(Task task) {
    if (!thread_.joinable()) thread_ = std::jthread(std::bind_front(&TaskThread::serve, this));
    const std::lock_guard lock(mutex_);
    tasks_.push_back(std::move(task));
    added_.notify_one();
}

std::size_t TaskThread::backlog() const {
    const std::lock_guard lock(mutex_);
    return tasks_.size();
}

void TaskThread::serve(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (added_.wait(lock, stop, [&] { return !tasks_.empty(); })) {
        Task task = std::move(tasks_.front());
        lock.unlock();
        std::exchange(task, nullptr)(stop);
        lock.lock();
        tasks_.pop_front();
    }
}

}  // namespace lifescope
