#pragma once

#include <optional>

#include "engines/cpu/strip_scans.hpp"

namespace lifescope::cpu {

/// How many cells of a grid are alive, and how many accented, in each 16x16 square, as far as they are known.
///
/// It is an eighth of the grid's size, so far views are made from it rather than from the cells; and only the
/// tiles that have been written since the last view are counted again.
class SquareCounts {
public:
    static constexpr Scale scale{4};

    SquareCounts(Size size, const Rule& rule);
    static Bytes bytesFor(Size size);

    /// The tiles whose counts are out of date. The owner keeps it true.
    [[nodiscard]] TileSet& unknown() { return unknown_; }
    /// Counts a row of the windows' tiles. Threads may count different tiles at once.
    void count(Strip strip, Coordinate row, const SortedRows& cells);

    /// The population of a row of squares, if it is known.
    [[nodiscard]] std::optional<std::uint64_t> population(Coordinate row) const;
    /// The densities of squares side by side, from square `first`, at this scale or a coarser one. They must
    /// be known.
    void reduceRow(Scale coarser, Point first, std::span<Densities> densities) const;

private:
    /// Each row of live cells' counts is followed by that of the accented ones.
    [[nodiscard]] std::uint16_t* countsOf(Coordinate row) const {
        return static_cast<std::uint16_t*>(counts_.data()) + 2 * row * rowLength_;
    }

    TileSet unknown_;
    Coordinate rowLength_;
    /// Whether the accented cells are others than the live ones, and so add to the population.
    bool accentsAdd_;
    Pages counts_;
};

}  // namespace lifescope::cpu
