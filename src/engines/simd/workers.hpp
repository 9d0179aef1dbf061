#pragma once

#include <functional>
#include <memory>

#include "core/geometry.hpp"

namespace lifescope {

struct ThreadCount {
    int count = 1;

    /// As many as this process may run at once.
    static ThreadCount all();
};

/// A pool of threads, the caller's among them.
class Workers {
public:
    /// `worker` is below count(), and no two tasks that run at once have the same.
    using Task = std::function<void(Coordinate index, int worker)>;

    explicit Workers(ThreadCount threads);
    Workers(const Workers&) = delete;
    Workers& operator=(const Workers&) = delete;
    ~Workers();

    [[nodiscard]] int count() const { return count_; }
    /// Runs tasks 0 to `tasks` - 1, and waits for them. A single task runs on the caller's thread.
    void run(Coordinate tasks, const Task& task);

private:
    struct Arena;

    int count_;
    std::unique_ptr<Arena> arena_;
};

}  // namespace lifescope
