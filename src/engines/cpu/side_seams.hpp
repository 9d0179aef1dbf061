#pragma once

#include "core/grid.hpp"
#include "engines/cpu/bit_grid.hpp"
#include "engines/simd/tape.hpp"

namespace lifescope {

/// Where a grid's sides are shifted or twisted, the cells beside a row are in some far-off row, which is at
/// another generation. So the 64 columns around each side are first stepped by themselves, and the one cell
/// just outside is noted for every generation of the pass.
class SideSeams {
public:
    /// Half of those columns are halo.
    static constexpr int deepest = cellsPerWord / 2;

    SideSeams(const Grid& grid, const TapeStepper& stepper)
        : grid_(grid), stepper_(stepper), tapes_{Tape(stepper.digits()), Tape(stepper.digits())} {}

    /// For generations 0 to `depth` - 1 of the rows from `top` to `bottom`, less a row at each end for each.
    void foresee(const BitGrid& source, Coordinate top, Coordinate bottom, int depth);

    /// That to the west of a row, and that to the east, as 0 or 1.
    [[nodiscard]] std::array<RowBits, 2> cellsBeside(Coordinate y, int digit, int generation) const {
        const RowBits both = noted_[digit * rows_ + y - top_] >> generation;
        return {both & 1, both >> deepest & 1};
    }

private:
    Grid grid_;
    const TapeStepper& stepper_;
    std::array<Tape, 2> tapes_;
    Coordinate top_ = 0;
    Coordinate rows_ = 0;
    /// For each digit and row: a bit for each generation of the west cell, and then of the east.
    std::vector<RowBits> noted_;
};

}  // namespace lifescope
