#pragma once

#include <string>
#include <vector>

#include "core/units.hpp"

namespace lifescope {

/// How fast to play. Speeds compare as slower and faster.
struct Speed {
    enum class Unit { perSecond, perFrame, unlimited };

    Unit unit = Unit::perFrame;
    Generations count{1};

    auto operator<=>(const Speed&) const = default;

    /// The speeds that faster() and slower() go through.
    static const std::vector<Speed>& ladder();
    [[nodiscard]] Speed faster() const;
    [[nodiscard]] Speed slower() const;
    [[nodiscard]] std::string text() const;
};

/// Turns a speed and the passing of time into generations owed.
class Playback {
public:
    [[nodiscard]] bool running() const { return running_; }
    [[nodiscard]] const Speed& speed() const { return speed_; }
    void setRunning(bool running);
    void setSpeed(const Speed& speed);

    /// Begins a frame. A machine that cannot keep up falls behind; it does not run up a debt.
    void tick(Seconds elapsed);
    [[nodiscard]] Generations owed() const { return owed_; }
    void paid(Generations count) { owed_ -= std::min(count, owed_); }

private:
    bool running_ = true;
    Speed speed_;
    Generations owed_;
    double fraction_ = 0;
};

}  // namespace lifescope
