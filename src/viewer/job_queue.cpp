#include "viewer/job_queue.hpp"

namespace lifescope {

void JobQueue::add(Job job, Resolve resolve) {
    abandon(Resolve::weak);
    if (idle()) busyFor_ = {};
    jobs_.push_back({std::move(job), resolve});
}

void JobQueue::abandon(Resolve upTo) {
    for (Entry& entry : jobs_) entry.abandoned |= entry.resolve <= upTo;
}

void JobQueue::work(Seconds budget) {
    const Stopwatch watch;
    while (!idle()) {
        Entry& entry = jobs_.front();
        const bool giveUp = entry.abandoned && entry.job.activity().stopping == Activity::Stopping::safe;
        bool more = false;
        try {
            more = !giveUp && entry.job.resume();
        } catch (...) {
            jobs_.pop_front();
            throw;
        }
        if (!more) jobs_.pop_front();
        if (watch.elapsed() >= budget) break;
    }
}

std::optional<Activity> JobQueue::activity() const {
    if (idle() || busyFor_.elapsed() < Seconds{0.2} || jobs_.front().job.activity().label.empty())
        return std::nullopt;
    return jobs_.front().job.activity();
}

}  // namespace lifescope
