#pragma once

#include <functional>

#include "core/grid.hpp"
#include "engines/cpu/bit_grid.hpp"
#include "engines/cpu/side_seams.hpp"
#include "engines/cpu/step_rows.hpp"

namespace lifescope {

/// Takes a band of rows through many generations in one trip through the cache.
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
/// However tall the band, no more rows than that are in use, and none is stepped twice but the band's halo.
class Pipeline {
public:
    static constexpr int deepest = SideSeams::deepest;

    /// What the pipelines of one grid share.
    struct Kernels {
        Kernels(const Grid& grid, const Rule& rule);

        /// Each row of the stack is twice as long as the grid's. Odd generations keep plane 3 in its second
        /// half (see step_rows.hpp).
        std::array<RowLayout, 2> layouts;
        RowStepper evenToOdd;
        RowStepper oddToEven;
        RowStepper evenToEven;
        /// For sides that are not joined straight.
        std::optional<TapeStepper> seams;
        bool allowsDeepHalos;
    };

    Pipeline(const Grid& grid, const Kernels& kernels);

    static Bytes bytesFor(Size size, int digits) {
        return BitGrid::bytesFor({size.width, 2 * stackRows}, digits);
    }

    struct Band {
        Coordinate begin;
        Coordinate end;
        int depth;

        /// Whether the row is another band's halo.
        [[nodiscard]] bool onRim(Coordinate y) const { return y < begin + depth || y >= end - depth; }
    };
    /// The most rows that are written between two calls of `written`.
    static constexpr int batchRows = 36;

    /// `placeOf` says where a row goes. A row is read before it is written, so off the rim that may be the
    /// source itself. It calls `written` with the end of the rows so far, while the latest are in the cache.
    void run(const BitGrid& source, const Band& band,
             const std::function<std::uint64_t*(Coordinate)>& placeOf,
             const std::function<void(Coordinate)>& written);

private:
    static constexpr int stackRows = 2 * deepest + batchRows;

    /// Fills a row of the stack with any row of the grid, or what lies above or below it.
    void enter(const BitGrid& source, Coordinate y, std::uint64_t* row) const;
    /// Puts in place what lies beyond the grid's edges.
    void mendEdges(const RowSpan& cells, Coordinate firstRow, int generation) const;

    Grid grid_;
    const Kernels& kernels_;
    BitGrid storage_;
    std::optional<SideSeams> seams_;
};

}  // namespace lifescope
