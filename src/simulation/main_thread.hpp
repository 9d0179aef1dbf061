#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>

#include "core/units.hpp"

namespace lifescope {

/// As a time to wait, it has no end; unlike Seconds::max(), it can be added to a clock.
constexpr Seconds forever{1e9};

/// Lends the thread that made it, whenever that is waiting, to one other.
///
/// GL takes commands from one thread, and a second context would leave the order of stepping and drawing to
/// the driver. So the simulation stays a plain blocking program, and hands each of its calls to a GPU engine
/// over to the thread that draws.
class MainThread {
public:
    /// Runs `work` on the main thread and waits for it. What it throws is thrown here.
    void call(const std::function<void()>& work);

    /// For the main thread: runs calls as they come, until done() or for so long. Returns done().
    bool serveUntil(const std::function<bool()>& done, Seconds patience);
    /// Says that done() may have changed.
    void wake();

private:
    std::thread::id id_ = std::this_thread::get_id();
    std::mutex mutex_;
    std::condition_variable called_;
    std::condition_variable returned_;
    const std::function<void()>* work_ = nullptr;
    std::exception_ptr failure_;
};

}  // namespace lifescope
