#pragma once

#include <cstdint>
#include <memory>

#include "core/names.hpp"
#include "core/pattern.hpp"

namespace lifescope {

namespace glsl {
using uint = std::uint32_t;
#define FUNCTION [[gnu::always_inline]] inline
#include "shaders/soup.glsl"
#undef FUNCTION
}  // namespace glsl

enum class SoupKind { uniform, continents, gradient, blobs, picture };

/// A picture is named by its file.
inline constexpr auto soupKindNames = std::to_array<Named<SoupKind>>({{"uniform", SoupKind::uniform},
                                                                      {"continents", SoupKind::continents},
                                                                      {"gradient", SoupKind::gradient},
                                                                      {"blobs", SoupKind::blobs}});

enum class SoupSymmetry {
    none = glsl::symmetryC1,
    halfTurn = glsl::symmetryC2,
    quarterTurn = glsl::symmetryC4,
    mirror = glsl::symmetryD2,
    twoMirrors = glsl::symmetryD4,
    fourMirrors = glsl::symmetryD8,
};

inline constexpr auto soupSymmetryNames =
    std::to_array<Named<SoupSymmetry>>({{"C1", SoupSymmetry::none},
                                        {"C2", SoupSymmetry::halfTurn},
                                        {"C4", SoupSymmetry::quarterTurn},
                                        {"D2", SoupSymmetry::mirror},
                                        {"D4", SoupSymmetry::twoMirrors},
                                        {"D8", SoupSymmetry::fourMirrors}});

constexpr bool needsSquare(SoupSymmetry symmetry) {
    return symmetry == SoupSymmetry::quarterTurn || symmetry == SoupSymmetry::fourMirrors;
}

/// Values from 0 to 255, from the top row down.
struct Shades {
    static constexpr Coordinate longestSide = 2048;

    Size size;
    std::vector<std::uint8_t> values;

    bool operator==(const Shades&) const = default;
};

/// Random cells that are the same on every engine and machine. shaders/soup.glsl defines them.
struct Soup {
    std::uint64_t seed = 0;
    /// Where it is thickest.
    double density = 0.5;
    SoupKind kind = SoupKind::uniform;
    SoupSymmetry symmetry = SoupSymmetry::none;
    /// For that kind: how bright each pixel is.
    std::shared_ptr<const Shades> picture;

    bool operator==(const Soup& other) const;
    /// Whether it is made a cell at a time, by a ShapedSoup.
    [[nodiscard]] bool shaped() const { return kind != SoupKind::uniform || symmetry != SoupSymmetry::none; }
    [[nodiscard]] std::uint32_t seedLow() const { return static_cast<std::uint32_t>(seed); }
    [[nodiscard]] std::uint32_t seedHigh() const { return static_cast<std::uint32_t>(seed >> 32); }
    /// The density in 65536ths.
    [[nodiscard]] std::uint32_t odds() const;
    /// The place of the lowest 1 in odds().
    [[nodiscard]] std::uint32_t lowestDigit() const;
    /// The soup's cells, when it is the region's size and has its top-left corner at the region's.
    [[nodiscard]] Pattern fill(const Rect& region) const;
};

/// An unpredictable seed, short enough to read off the screen and type.
std::uint64_t freshSeed();

}  // namespace lifescope
