#pragma once

#include <cstdint>

#include "core/pattern.hpp"

namespace lifescope {

/// Random cells that are the same on every engine and machine. shaders/soup.glsl defines them.
struct Soup {
    std::uint64_t seed = 0;
    double density = 0.5;

    bool operator==(const Soup&) const = default;
    [[nodiscard]] std::uint32_t seedLow() const { return static_cast<std::uint32_t>(seed); }
    [[nodiscard]] std::uint32_t seedHigh() const { return static_cast<std::uint32_t>(seed >> 32); }
    /// The density in 65536ths.
    [[nodiscard]] std::uint32_t odds() const;
    /// The place of the lowest 1 in odds().
    [[nodiscard]] std::uint32_t lowestDigit() const;
    /// The soup's cells, with its top-left corner at the region's.
    [[nodiscard]] Pattern fill(const Rect& region) const;
};

/// An unpredictable seed, short enough to read off the screen and type.
std::uint64_t freshSeed();

namespace glsl {
using uint = std::uint32_t;
#define FUNCTION constexpr
#include "shaders/soup.glsl"
#undef FUNCTION
}  // namespace glsl

}  // namespace lifescope
