#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/big_integer.hpp"
#include "core/state_word.hpp"

namespace lifescope {

/// The size of the squares that a density image counts cells in: 2^level cells a side.
struct Scale {
    int level = 0;

    bool operator==(const Scale&) const = default;
    /// Unlike side(), it is good at any level.
    [[nodiscard]] BigInteger bigSide() const { return BigInteger(1) << level; }
    [[nodiscard]] constexpr Coordinate side() const { return Coordinate{1} << level; }
    [[nodiscard]] constexpr Size square() const { return {side(), side()}; }
};

/// A finite grid is never asked for larger squares, which bounds the work of one shader invocation.
constexpr Scale coarsestFiniteScale{10};

/// A share of a square in 256ths, capped at 255. It is rounded up, so only an empty square is 0.
using Density = std::uint8_t;

constexpr Density densityOf(std::uint64_t liveCells, Scale scale) {
    if (liveCells == 0) return 0;
    const int shift = 2 * scale.level - 8;
    const std::uint64_t share =
        shift <= 0 ? liveCells << -shift : ((liveCells - 1) >> std::min(shift, 63)) + 1;
    return static_cast<Density>(std::min<std::uint64_t>(share, 255));
}

/// A cell is changing if it will be different so many generations from now, which no still life or blinker
/// is.
constexpr int generationsAhead = 2;

/// What a picture knows of a square. Both depend only on the present state.
struct Densities {
    Density live = 0;
    /// The cells that it sets apart. With two states, they are the changing ones. With more, they are those
    /// that are neither live nor empty; but where the square is one cell, this is its state.
    Density accent = 0;

    bool operator==(const Densities&) const = default;
};

/// The two kinds of cell under a rule with more states, from their first digit and all the others together.
constexpr std::array<RowBits, 2> liveAndAccented(bool oddAreLive, RowBits firstDigit, RowBits otherDigits) {
    const RowBits live = firstDigit & ~(otherDigits & (oddAreLive ? 0 : ~RowBits{0}));
    return {live, otherDigits & ~live};
}

/// For squares of one cell under such a rule: the first of the word's cells, as many as there are densities.
void showStates(const Rule& rule, const StateWord& cells, std::span<Densities> densities);

/// Squares to count, and where their densities go. Square (0, 0) has its corner at Grid::anchor().
/// On a finite grid each must touch the grid; what it covers beyond the edge counts as dead.
struct DensityPatch {
    Scale scale;
    Rect squares;
    /// The place of the top-left square in the image.
    Point destination;

    bool operator==(const DensityPatch&) const = default;
};

class DensityImage {
public:
    explicit DensityImage(Size size = {}) : size_(size), pixels_(size.area()) {}

    bool operator==(const DensityImage&) const = default;
    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] std::span<const Densities> pixels() const { return pixels_; }
    [[nodiscard]] Densities operator[](Point pixel) const { return pixels_[pixel.y * size_.width + pixel.x]; }

    void clear(const DensityPatch& patch) {
        for (Coordinate y = 0; y < patch.squares.height(); ++y) std::ranges::fill(row(patch, y), Densities{});
    }
    /// The pixels for one row of a patch, counted from the patch's top.
    std::span<Densities> row(const DensityPatch& patch, Coordinate row) {
        return std::span(pixels_).subspan((patch.destination.y + row) * size_.width + patch.destination.x,
                                          patch.squares.width());
    }

private:
    Size size_;
    std::vector<Densities> pixels_;
};

}  // namespace lifescope
