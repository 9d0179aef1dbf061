#pragma once

#include <functional>

#include "core/grid.hpp"
#include "engines/cpu/step_rows.hpp"

namespace lifescope::cpu {

/// Takes a strip through many generations in one trip through the nearest cache.
///
/// Rows enter a batch at a time, at the foot of a stack. A row's next generation is written over the row
/// above it, which nothing needs any more. So the batch climbs as it ages, and leaves behind the last two
/// rows of each generation, which are all that the next batch needs to go on from:
///
///     before   | 2 2 | 1 1 | 0 0 | 0 0 0 0 0 0 |
///              | 2 2 | 1 1 | 1 1 1 1 1 1 | 0 0 |
///              | 2 2 | 2 2 2 2 2 2 | 1 1 | 0 0 |
///     after    |    (done)   | 2 2 | 1 1 | 0 0 |
///
/// However tall the strip, no more rows than that are in use, and none is stepped twice but its halo.
class Pipeline {
public:
    /// A wide strip's rows must stay in the second cache.
    static Coordinate batchRowsFor(const StripLayout& layout) {
        return layout.wide ? tileSize.height : mostBatchRows;
    }

    Pipeline(const Grid& grid, const RowStepper& stepper);

    struct Job {
        const BitGrid& source;
        /// From 0 to `deepest`.
        int depth;
        /// Whether the generation two before the last is wanted too.
        bool looksBack = false;
        /// Where the rows are bound for, if anywhere. At a depth of 1, it is what is looked back at.
        const BitGrid* target = nullptr;
    };

    /// Rows that have come through. Cells that are not of the grid are dead, but halos hold anything.
    struct Batch {
        /// Counted from the windows' tops. It is at the top of a tile.
        Coordinate top;
        StripRows latest;
        /// Free to be written over.
        StripRows earlier;
    };

    void run(const Job& job, Strip strip, const std::function<void(const Batch&)>& take);

private:
    using RowList = std::span<std::uint64_t* const>;
    static constexpr Coordinate mostBatchRows = 2 * tileSize.height;
    static constexpr Coordinate stackRows = 2 * deepest + mostBatchRows;

    /// Notes where the grid's edges are in a new strip.
    void findEdges(const BitGrid& source, Strip strip);
    /// Kills the cells that lie just beyond a dead edge. That is enough to keep those further out at bay.
    void mendDeadEdges(Coordinate top, RowList rows) const;
    /// Kills all that are past the grid's right or bottom.
    void trim(Coordinate top, RowList rows) const;
    /// Kills a window's part of those of the rows that are from `begin` to `end` of the grid.
    void clearRows(const Window& window, Coordinate top, RowList rows, Coordinate begin,
                   Coordinate end) const;

    Grid grid_;
    const RowStepper& stepper_;
    StripLayout layout_;
    Pages storage_;
    /// In a wide strip the kernel looks back at words that it has passed, so odd generations have rows of
    /// their own.
    std::array<std::array<std::uint64_t*, stackRows>, 2> stacks_{};
    std::array<std::uint64_t*, mostBatchRows> latest_{};
    std::array<std::uint64_t*, mostBatchRows> earlier_{};

    /// One digit of a row, with a bit for each column that is of the grid.
    std::array<std::uint64_t, planesPerBlock * StripLayout::mostPlaneWords> inGrid_{};
    bool reachesSide_ = false;
    std::vector<Window> atEnds_;
};

}  // namespace lifescope::cpu
