#pragma once

#include <string>
#include <vector>

#include "core/big_integer.hpp"

namespace lifescope {

/// How fast to play. Speeds compare as slower and faster.
struct Speed {
    enum class Unit { perSecond, perFrame, unlimited };

    Unit unit = Unit::perFrame;
    /// Of generations. It means nothing if there is no limit.
    BigInteger count = 1;

    auto operator<=>(const Speed&) const = default;

    /// No key or playing makes a step longer than 2 to this power, so that a camera can keep the world in
    /// view.
    static constexpr int mostDoublings = 512;

    static Speed flatOut() { return {Unit::unlimited}; }
    /// The speeds for a slider.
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
