#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/density.hpp"
#include "engines/cpu/bit_grid.hpp"

namespace lifescope {

/// How many cells of a BitGrid are alive in each 16x16 square, as far as they have been counted.
///
/// It is a sixteenth of the grid's size, so far views are made from it rather than from the cells. It is kept
/// by rows of squares, which can be counted while they are in the cache, and by several threads at once.
class SquareCounts {
public:
    static constexpr Scale scale{4};

    explicit SquareCounts(Size size);

    static Bytes bytesFor(Size size);

    /// Says that these rows of cells have changed.
    void forget(Coordinate begin, Coordinate end);
    /// Counts a row of squares, unless it is known.
    void count(const BitGrid& cells, Coordinate row);
    /// The total of a row of squares, if it is known.
    [[nodiscard]] std::optional<std::uint64_t> population(Coordinate row) const { return totals_[row]; }
    /// The densities of squares side by side, from square `first`, at this scale or a coarser one.
    void reduceRow(const BitGrid& cells, Scale coarser, Point first, std::span<Density> densities);

private:
    /// With zeros after the grid's last square, up to a whole number of the coarsest.
    static Coordinate squaresInRow(Size size);

    Coordinate rowLength_;
    // NOLINTNEXTLINE(modernize-avoid-c-arrays): unlike a vector, it is not touched until it is used.
    std::unique_ptr<std::uint16_t[]> counts_;
    std::vector<std::optional<std::uint64_t>> totals_;
};

}  // namespace lifescope
