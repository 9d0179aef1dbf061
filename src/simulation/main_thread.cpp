#include "simulation/main_thread.hpp"

#include <utility>

namespace lifescope {

void MainThread::call(const std::function<void()>& work) {
    if (std::this_thread::get_id() == id_) return work();
    std::unique_lock lock(mutex_);
    work_ = &work;
    called_.notify_one();
    returned_.wait(lock, [&] { return work_ == nullptr; });
    if (failure_) std::rethrow_exception(std::exchange(failure_, nullptr));
}

bool MainThread::serveUntil(const std::function<bool()>& done, Seconds patience) {
    const auto deadline = Clock::now() + std::chrono::duration_cast<Clock::duration>(patience);
    std::unique_lock lock(mutex_);
    while (called_.wait_until(lock, deadline, [&] { return done() || work_ != nullptr; }) && !done()) {
        lock.unlock();
        try {
            (*work_)();
        } catch (...) {
            failure_ = std::current_exception();
        }
        lock.lock();
        work_ = nullptr;
        returned_.notify_one();
        if (Clock::now() >= deadline) break;
    }
    return done();
}

void MainThread::wake() {
    const std::lock_guard lock(mutex_);
    called_.notify_one();
}

}  // namespace lifescope
