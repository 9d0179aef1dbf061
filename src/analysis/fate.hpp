#pragma once

#include "analysis/stepper.hpp"

namespace lifescope {

/// A shape is itself again after so many generations, and so far away.
struct Recurrence {
    std::uint64_t period = 1;
    Point shift;

    bool operator==(const Recurrence&) const = default;
    [[nodiscard]] bool moves() const { return shift != Point{}; }
    /// How much further it goes than the other, in the product of their periods.
    [[nodiscard]] Point gainOn(const Recurrence& other) const {
        const auto own = static_cast<Coordinate>(period);
        const auto others = static_cast<Coordinate>(other.period);
        return {shift.x * others - other.shift.x * own, shift.y * others - other.shift.y * own};
    }
    [[nodiscard]] bool keepsPaceWith(const Recurrence& other) const { return gainOn(other) == Point{}; }
};

/// What a shape does when it is left alone.
struct Fate {
    std::optional<Recurrence> recurrence;
    /// Every cell that was alive while it was followed. For a ship, the period before the present as well,
    /// which joins it to any sparks that it has left behind.
    Shape envelope;
    bool vanishes = false;
};

/// The most cells that fateOf() steps, over all generations. It gives up on a shape that explodes.
inline std::uint64_t effortToFollow(const Shape& shape, std::uint64_t horizon) {
    return horizon * (3 * shape.size() + 64);
}

/// Follows it for at most `horizon` generations.
[[nodiscard]] Fate fateOf(const Shape& shape, const Stepper& stepper, std::uint64_t horizon);

}  // namespace lifescope
