#pragma once

#include "core/big_integer.hpp"
#include "core/units.hpp"

namespace lifescope {

/// A point in a world's time. It has no limit, where a number of Generations is only what one call can step.
struct Generation {
    BigInteger number;

    auto operator<=>(const Generation&) const = default;
    Generation operator+(Generations steps) const { return {number + steps.count}; }
    Generation operator-(Generations steps) const { return {number - steps.count}; }
    BigInteger operator-(const Generation& other) const { return number - other.number; }
    /// As much of the way there as can be counted; none, if it has been passed.
    [[nodiscard]] Generations until(const Generation& later) const {
        return {(later - *this).nearest<std::uint64_t>()};
    }
};

}  // namespace lifescope
