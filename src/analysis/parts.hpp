#pragma once

#include "analysis/fate.hpp"

namespace lifescope {

/// Splits a shape into the most parts that each evolve by themselves as they do together: a traffic light
/// into four blinkers. That holds for ever if it recurs.
[[nodiscard]] std::vector<Shape> partsOf(const Shape& shape, const Stepper& stepper,
                                         const Recurrence& recurrence);
/// Otherwise it holds for so many generations.
[[nodiscard]] std::vector<Shape> partsOf(const Shape& shape, const Stepper& stepper,
                                         std::uint64_t generations);

}  // namespace lifescope
