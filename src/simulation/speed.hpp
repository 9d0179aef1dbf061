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

/// Whether the world plays by itself, and how fast.
struct Pace {
    bool running = false;
    Speed speed;

    bool operator==(const Pace&) const = default;
};

}  // namespace lifescope
