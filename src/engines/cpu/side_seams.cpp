#include "engines/cpu/side_seams.hpp"

namespace lifescope {

void SideSeams::foresee(const BitGrid& source, Coordinate top, Coordinate bottom, int depth) {
    const int digits = stepper_.digits();
    top_ = top;
    rows_ = bottom - top;
    noted_.assign(digits * rows_, 0);
    // A piece has both seams end to end, and stays in the nearest cache.
    constexpr Coordinate mostRows = 768;
    for (Coordinate first = 0; first < rows_;) {
        const Coordinate halo = first == 0 ? 0 : depth;
        const Coordinate count = std::min(mostRows, rows_ - first + halo);
        const Coordinate kept = first - halo + count == rows_ ? count - halo : count - halo - depth;
        for (int digit = 0; digit < digits; ++digit) {
            const auto read = [&](Point cell) { return source.cellsAt(cell, digit); };
            RowBits* tape = tapes_[0].rows(digit);
            for (Coordinate row = 0; row < count; ++row) {
                const Coordinate y = top + first - halo + row;
                tape[row] = grid_.cellsFrom({-deepest, y}, read);
                tape[count + row] = grid_.cellsFrom({grid_.size.width - deepest, y}, read);
            }
        }
        for (int generation = 0; generation < depth; ++generation) {
            Tape& now = tapes_.at(generation % 2);
            for (int digit = 0; digit < digits; ++digit) {
                const RowBits* west = now.rows(digit) + halo;
                const RowBits* east = west + count;
                RowBits* noted = &noted_[digit * rows_ + first];
                for (Coordinate row = 0; row < kept; ++row)
                    noted[row] |= ((west[row] >> (deepest - 1) & 1) | (east[row] & RowBits{1} << deepest))
                                  << generation;
            }
            if (generation + 1 < depth) stepper_(now, tapes_.at(1 - generation % 2), 2 * count);
        }
        first += kept;
    }
}

}  // namespace lifescope
