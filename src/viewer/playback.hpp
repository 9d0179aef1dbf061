#pragma once

#include "simulation/simulation.hpp"

namespace lifescope {

/// Playing, as the user sets it and sees it.
class Playback {
public:
    explicit Playback(Simulation& simulation) : simulation_(simulation) {}

    [[nodiscard]] bool running() const { return simulation_.pace().running; }
    [[nodiscard]] Speed speed() const { return simulation_.pace().speed; }
    void setRunning(bool running) { simulation_.setPace({running, speed()}); }
    void setSpeed(const Speed& speed) { simulation_.setPace({running(), speed}); }
    /// From flat out, it is a little under the speed that has been reached.
    [[nodiscard]] Speed slower() const;

    /// Call once for each frame that is drawn.
    void countFrame(const Frame& frame, Seconds elapsed);
    [[nodiscard]] double framesPerSecond() const { return framesPerSecond_; }
    [[nodiscard]] double generationsPerSecond() const { return generationsPerSecond_; }
    /// How long it has played on a grid that has settled.
    [[nodiscard]] Seconds settledFor() const { return settledFor_; }

private:
    Simulation& simulation_;
    Generation lastGeneration_;
    std::uint64_t lastLeaps_ = 0;
    Seconds settledFor_{};

    Stopwatch interval_;
    double frames_ = 0;
    double generations_ = 0;
    double framesPerSecond_ = 0;
    double generationsPerSecond_ = 0;
};

}  // namespace lifescope
