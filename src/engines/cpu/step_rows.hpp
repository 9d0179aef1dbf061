#pragma once

#include <span>

#include "core/rule.hpp"
#include "engines/cpu/row_layout.hpp"
#include "engines/simd/vector_loop.hpp"

namespace lifescope {

/// Consecutive rows of one generation, wherever each is in memory.
struct RowSpan {
    const RowLayout& layout;
    std::span<std::uint64_t* const> rows;
};

/// Steps rows by one generation, from one layout into another.
class RowStepper {
public:
    /// It is at its best on `usualRows` at a time.
    RowStepper(const Rule& rule, const RowLayout& from, const RowLayout& to, int usualRows);

    /// Row i of `next` comes from rows i, i + 1 and i + 2 of `cells`. Columns -1 and `width` of those must
    /// hold the cells that lie there. Past `width`, `next` gets rubbish.
    ///
    /// Row i of `next` may be row i of `cells`, if their layouts put plane 3 in different places: the work
    /// goes from left to right, and that is the only plane of which it looks back at a word already passed.
    void operator()(std::span<std::uint64_t* const> cells, std::span<std::uint64_t* const> next) const {
        for (Coordinate row = 0; row < std::ssize(next); row += loop_.rows())
            loop_(&cells[row], &next[row], words_, std::ssize(next) - row);
    }

private:
    VectorLoop loop_;
    Coordinate words_;
};

}  // namespace lifescope
