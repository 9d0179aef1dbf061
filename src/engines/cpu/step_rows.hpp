#pragma once

#include <span>

#include "core/rule.hpp"
#include "engines/cpu/strip.hpp"
#include "engines/simd/vector_loop.hpp"

namespace lifescope::cpu {

/// Steps rows of a strip by one generation.
class RowStepper {
public:
    /// It is at its best on `usualRows` at a time.
    RowStepper(const Rule& rule, const StripLayout& layout, int usualRows);

    [[nodiscard]] const StripLayout& layout() const { return layout_; }

    /// Row i of `next` comes from rows i, i + 1 and i + 2 of `cells`. In a narrow strip it may be the first
    /// of those. Beyond the strip's sides it reads anything.
    void operator()(std::span<std::uint64_t* const> cells, std::span<std::uint64_t* const> next) const {
        for (Coordinate row = 0; row < std::ssize(next); row += loop_.rows())
            loop_(&cells[row], &next[row], layout_.planeWords, std::ssize(next) - row);
    }

private:
    StripLayout layout_;
    VectorLoop loop_;
};

}  // namespace lifescope::cpu
