#include "engines/simd/workers.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#ifdef LIFESCOPE_THREAD_SANITIZED
#include <sanitizer/tsan_interface.h>
#endif

namespace lifescope {
namespace {

/// The thread sanitizer cannot see into TBB, so it is told that what came before one thread's leave() comes
/// before another's arrive(). This file itself is hidden from it.
struct Handover {
#ifdef LIFESCOPE_THREAD_SANITIZED
    void leave() {
        __tsan_release(this);
    }
    void arrive() {
        __tsan_acquire(this);
    }
#else
    void leave() {}
    void arrive() {}
#endif
};

}  // namespace

ThreadCount ThreadCount::all() {
    return {tbb::info::default_concurrency()};
}

struct Workers::Arena {
    // Without this, TBB would not start more threads than there are processors.
    tbb::global_control permission;
    tbb::task_arena arena;

    explicit Arena(int threads)
        : permission(tbb::global_control::max_allowed_parallelism,
                     std::max(threads, ThreadCount::all().count)),
          arena(threads) {}
};

Workers::Workers(ThreadCount threads) : count_(threads.count) {}

Workers::~Workers() = default;

void Workers::run(Coordinate tasks, const Task& task) {
    if (tasks <= 1 || count_ == 1) {
        for (Coordinate index = 0; index < tasks; ++index) task(index, 0);
        return;
    }
    if (!arena_) arena_ = std::make_unique<Arena>(count_);
    Handover fork;
    Handover join;
    fork.leave();
    arena_->arena.execute([&] {
        tbb::parallel_for(Coordinate{0}, tasks, [&](Coordinate index) {
            fork.arrive();
            task(index, tbb::this_task_arena::current_thread_index());
            join.leave();
        });
    });
    join.arrive();
}

}  // namespace lifescope
