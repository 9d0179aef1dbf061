#include "viewer/job_queue.hpp"

#include <algorithm>

#include "core/refusal.hpp"

namespace lifescope {

void JobQueue::add(Job job, Resolve resolve) {
    abandon(Resolve::weak);
    if (idle()) busyFor_ = {};
    jobs_.push_back({std::move(job), resolve});
}

void JobQueue::addRepeatable(std::function<Job()> job) {
    add(job(), Resolve::firm);
    jobs_.back().repeat = std::move(job);
}

void JobQueue::interruptFirst() {
    Entry& entry = jobs_.front();
    if (entry.repeat) {
        entry.job = entry.repeat();
        entry.begun = false;
    } else {
        cutShort_ |= entry.resolve != Resolve::essential &&
                     (!entry.job.activity().label.empty() || entry.resolve != Resolve::weak);
        jobs_.pop_front();
    }
}

bool JobQueue::preempt(Job job) {
    if (!idle() && jobs_.front().begun) interruptFirst();
    if (idle()) busyFor_ = {};
    jobs_.push_front({std::move(job), Resolve::essential});
    return std::exchange(cutShort_, false);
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
        entry.begun = true;
        try {
            more = !giveUp && entry.job.resume();
        } catch (const DeviceLost&) {
            interruptFirst();
            throw;
        } catch (...) {
            jobs_.pop_front();
            throw;
        }
        if (!more) jobs_.pop_front();
        if (watch.elapsed() >= budget) break;
    }
}

bool JobQueue::hasFirmJob() const {
    return std::ranges::any_of(jobs_, [](const Entry& entry) { return entry.resolve == Resolve::firm; });
}

std::optional<Activity> JobQueue::activity() const {
    if (idle() || busyFor_.elapsed() < Seconds{0.2} || jobs_.front().job.activity().label.empty())
        return std::nullopt;
    return jobs_.front().job.activity();
}

}  // namespace lifescope
