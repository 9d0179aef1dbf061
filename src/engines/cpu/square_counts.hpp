#pragma once

#include <optional>
#include <vector>

#include "core/density.hpp"
#include "engines/cpu/bit_grid.hpp"

namespace lifescope {

/// How many cells of a grid are alive, and how many accented, in each 16x16 square, as far as they are known.
///
/// It is an eighth of the grid's size, so far views are made from it rather than from the cells. It is kept
/// by rows of squares, which can be counted while they are in the cache, and by several threads at once.
class SquareCounts {
public:
    static constexpr Scale scale{4};

    SquareCounts(Size size, const Rule& rule);

    static Bytes bytesFor(Size size);

    /// Says that the counts of these rows of cells are out of date.
    void forget(Coordinate begin, Coordinate end);
    void count(Coordinate row, const RowBlock& live, const RowBlock& accented);
    /// The population of a row of squares, if it is known.
    [[nodiscard]] std::optional<std::uint64_t> population(Coordinate row) const { return totals_[row]; }
    /// The densities of squares side by side, from square `first`, at this scale or a coarser one. Their rows
    /// must be known.
    void reduceRow(Scale coarser, Point first, std::span<Densities> densities) const;

private:
    /// With zeros after the grid's last square, up to a whole number of the coarsest.
    static Coordinate squaresInRow(Size size);
    /// Each row of live cells' counts is followed by that of the accented ones.
    [[nodiscard]] std::uint16_t* countsOf(Coordinate row) const {
        return static_cast<std::uint16_t*>(counts_.data()) + 2 * row * rowLength_;
    }

    Coordinate rowLength_;
    /// Whether the accented cells are others than the live ones, and so add to the population.
    bool accentsAdd_;
    Pages counts_;
    std::vector<std::optional<std::uint64_t>> totals_;
};

}  // namespace lifescope
