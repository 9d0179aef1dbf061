#include "viewer/frame_pacer.hpp"

#include <algorithm>
#include <utility>

namespace lifescope {

void FramePacer::runFrame(Limit limit, const std::function<void(Seconds, Seconds)>& update) {
    // With the last frame still on the device, this one is ready by the time that it is free. Any more would
    // only put the picture further behind the pointer.
    for (; frames_.size() > 1 || (!frames_.empty() && frames_.front().ready()); frames_.pop_front())
        drawingCost_ = frames_.front().await();

    const int rate = display_.framesPerSecond();
    const Seconds period{1.0 / rate};
    const Seconds now = display_.now();
    // A twentieth is kept back for counting and for errors of estimate. However slow drawing is, stepping
    // gets half of a frame.
    update(now - std::exchange(lastFrame_, now), std::max(0.95 * period - drawingCost_, period / 2));
    frames_.push_back(display_.draw());
    display_.swap();
    if (limit == Limit::display) keepToRate(rate);
}

void FramePacer::keepToRate(int framesPerSecond) {
    const Seconds shortestPeriod{1.0 / (framesPerSecond + 1)};
    // A driver's queue of swaps can take three frames at once.
    constexpr int lead = 3;
    const Seconds now = display_.now();
    due_ = std::max(due_, now - lead * shortestPeriod);
    // Deadlines follow from each other, so that oversleeping does not add up.
    const bool ahead = due_ + shortestPeriod > now;
    due_ += ahead ? Seconds{1.0 / framesPerSecond} : shortestPeriod;
    if (ahead) display_.sleepUntil(due_);
}

}  // namespace lifescope
