#pragma once

#include <deque>
#include <optional>

#include "core/units.hpp"
#include "viewer/job.hpp"

namespace lifescope {

/// Runs jobs one after another, in the order in which they were asked for.
class JobQueue {
public:
    /// How readily a job is given up.
    enum class Resolve {
        /// For any job that comes after it.
        weak,
        /// When cancelled, or on quitting.
        ordinary,
        /// Only when cancelled.
        firm,
    };

    void add(Job job, Resolve resolve = Resolve::ordinary);
    /// Gives up every job that is no firmer than this, each as soon as it safely can.
    void abandon(Resolve upTo);
    /// If a job throws, it is dropped and the exception passed on.
    void work(Seconds budget);

    [[nodiscard]] bool idle() const { return jobs_.empty(); }
    /// What to tell the user, if a job has been at it for long enough to notice.
    [[nodiscard]] std::optional<Activity> activity() const;

private:
    struct Entry {
        Job job;
        Resolve resolve;
        bool abandoned = false;
    };

    std::deque<Entry> jobs_;
    Stopwatch busyFor_;
};

}  // namespace lifescope
