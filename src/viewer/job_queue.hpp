#pragma once

#include <deque>
#include <functional>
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
        /// Never.
        essential,
    };

    void add(Job job, Resolve resolve = Resolve::ordinary);
    /// Adds a firm job that is begun again if the device is lost under it.
    void addRepeatable(std::function<Job()> job);
    /// Puts a job that cannot be abandoned ahead of the rest, in place of any that has begun on a lost
    /// engine. Returns whether that cut short something that the user asked for.
    bool preempt(Job job);
    /// Gives up every job that is no firmer than this, each as soon as it safely can.
    void abandon(Resolve upTo);
    /// If a job throws, it is dropped and the exception passed on.
    void work(Seconds budget);

    [[nodiscard]] bool idle() const { return jobs_.empty(); }
    /// Whether a job that is only given up when cancelled has yet to finish.
    [[nodiscard]] bool hasFirmJob() const;
    /// What to tell the user, if a job has been at it for long enough to notice.
    [[nodiscard]] std::optional<Activity> activity() const;

private:
    struct Entry {
        Job job;
        Resolve resolve;
        std::function<Job()> repeat;
        bool begun = false;
        bool abandoned = false;
    };

    void interruptFirst();

    std::deque<Entry> jobs_;
    Stopwatch busyFor_;
    bool cutShort_ = false;
};

}  // namespace lifescope
