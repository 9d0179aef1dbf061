#pragma once

#include <span>

#include "engines/cpu/tile_set.hpp"

namespace lifescope::cpu {

/// The most generations that a halo of one byte is good for.
constexpr int deepest = cellsPerByte;

/// A rectangle of tiles, on its way through a strip.
struct Window {
    Rect tiles;
    /// The byte of the strip that its first column is in.
    Coordinate place = 0;
};

/// What is stepped at once: windows side by side, each with a byte of halo at either hand, and together as a
/// rule one vector wide. They spoil each other's edges, a cell a generation, but that is only halo.
///
///     | h | 62 bytes of a wide window                           | h |
///     | h | a fire | h | h | a glider | h | h | a seventh of a narrow grid | h |
///
/// So the kernel knows nothing of the grid's shape, its seams, or what is asleep. The tallest comes first.
using Strip = std::span<const Window>;

/// How a row of a strip lies in memory: for each digit, the four planes.
struct StripLayout {
    /// Enough for 65,536 columns and their halo.
    static constexpr Coordinate mostPlaneWords = 272;

    Coordinate planeWords;
    int digits;
    /// A wide strip is several vectors, and is for whole rows.
    bool wide = false;

    [[nodiscard]] constexpr Coordinate planeBytes() const { return 8 * planeWords; }
    [[nodiscard]] constexpr Coordinate digitWords() const { return planesPerBlock * planeWords; }
    [[nodiscard]] constexpr Coordinate rowWords() const { return digits * digitWords(); }
};

/// Consecutive rows of a strip.
struct StripRows {
    StripLayout layout;
    std::uint64_t* first;
    Coordinate count;

    /// The planes of later digits follow on from those of the first.
    [[nodiscard]] std::uint64_t* plane(Coordinate row, int index) const {
        return first + row * layout.rowWords() + index * layout.planeWords;
    }
    /// As many of these as there are.
    [[nodiscard]] StripRows part(Coordinate begin, Coordinate most) const {
        return {layout, plane(begin, 0), std::min(most, count - begin)};
    }
};

}  // namespace lifescope::cpu
