#include "viewer/playback.hpp"

#include <cmath>

namespace lifescope {

Speed Playback::slower() const {
    const double reached = generationsPerSecond_ / std::max(framesPerSecond_, 1.0);
    if (speed() != Speed::flatOut() || !(reached >= 1)) return speed().slower();
    return Speed{Speed::Unit::perFrame, BigInteger::of(std::min(reached, std::exp2(Speed::mostDoublings)))}
        .slower();
}

void Playback::countFrame(const Frame& frame, Seconds elapsed) {
    const bool leapt = std::exchange(lastLeaps_, frame.revision.leaps) != frame.revision.leaps;
    const BigInteger stepped = std::exchange(lastGeneration_, frame.generation).until(frame.generation);
    settledFor_ = running() && frame.period && !leapt ? settledFor_ + elapsed : Seconds{};

    frames_ += 1;
    if (!leapt) generations_ += stepped.toDouble();
    const double seconds = interval_.elapsed().count();
    // At the slowest speeds, wait for a few generations so that the figure holds still.
    if (seconds < 0.5 || (generations_ < 4 && seconds < 4 && framesPerSecond_ > 0)) return;
    framesPerSecond_ = std::exchange(frames_, 0) / seconds;
    generationsPerSecond_ = std::exchange(generations_, 0) / seconds;
    interval_ = {};
}

}  // namespace lifescope
