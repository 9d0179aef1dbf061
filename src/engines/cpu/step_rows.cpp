#include "engines/cpu/step_rows.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/cpu/step_rows.cpp"
#include <hwy/foreach_target.h>

#include "engines/simd/circuit-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lifescope::HWY_NAMESPACE {
namespace {

using Rows = std::span<std::uint64_t* const>;

/// A plane keeps four sums in registers, and AVX2 has sixteen for those and the work.
constexpr int planesTogether = 2;

/// Walks down one vector of each of the planes from `First`, so that a row's sums stay in registers for the
/// three rows that need them.
template <bool IsConway, int First>
class ColumnWalk {
public:
    HWY_INLINE ColumnWalk(Circuit<IsConway>& circuit, const RowLayout& layout, Coordinate word)
        : circuit_(circuit) {
        for (int plane = 0; plane < planesPerBlock; ++plane)
            offsets_[plane] = layout.planeStart[plane] + word;
    }

    HWY_INLINE void run(Rows rows, Rows next) {
        Sums above = sum(rows[0]);
        Sums middle = sum(rows[1]);
        std::size_t row = 0;
        // After three rows the sums are back in the registers where they started, so none need be moved.
        for (; row + 3 <= next.size(); row += 3) {
            step(above, middle, &rows[row], next[row]);
            step(above, middle, &rows[row + 1], next[row + 1]);
            step(above, middle, &rows[row + 2], next[row + 2]);
        }
        for (; row < next.size(); ++row) step(above, middle, &rows[row], next[row]);
    }

private:
    using Sums = std::array<typename Circuit<IsConway>::RowSum, planesTogether>;

    /// Plane -1 and plane 4 are planes 3 and 0, a bit along.
    HWY_INLINE Word load(const std::uint64_t* row, int plane) const {
        const std::uint64_t* words = row + offsets_[plane & 3];
        if (plane < 0) return Word::load(words).doubled() | Word::load(words - 1) >> 63;
        if (plane > 3) return Word::load(words) >> 1 | Word::load(words + 1) << 63;
        return Word::load(words);
    }

    HWY_INLINE Sums sum(const std::uint64_t* row) {
        Sums sums;
#pragma GCC unroll 4
        for (int plane = First; plane < First + planesTogether; ++plane)
            sums[plane - First] =
                circuit_.sumRow(load(row, plane - 1), load(row, plane), load(row, plane + 1));
        return sums;
    }

    HWY_INLINE void step(Sums& above, Sums& middle, std::uint64_t* const* rows, std::uint64_t* next) {
        const std::uint64_t* cells = rows[1];
        const Sums below = sum(rows[2]);
#pragma GCC unroll 4
        for (int index = 0; index < planesTogether; ++index)
            circuit_.next(above[index], middle[index], below[index], load(cells, First + index))
                .store(next + offsets_[First + index]);
        above = middle;
        middle = below;
    }

    Circuit<IsConway>& circuit_;
    std::array<Coordinate, planesPerBlock> offsets_;
};

template <bool IsConway>
HWY_NOINLINE void stepColumns(const RowLayout& layout, RuleTerms rule, Rows rows, Rows next) {
    Circuit<IsConway> circuit(rule);
    for (Coordinate word = 0; word < layout.usedWords; word += laneCount) {
        ColumnWalk<IsConway, 0>(circuit, layout, word).run(rows, next);
        ColumnWalk<IsConway, 2>(circuit, layout, word).run(rows, next);
    }
}

}  // namespace

void stepRowsOnce(const RowLayout& layout, RuleTerms rule, Rows rows, Rows next) {
    (rule.isConway ? stepColumns<true> : stepColumns<false>)(layout, rule, rows, next);
}

}  // namespace lifescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lifescope {

HWY_EXPORT(stepRowsOnce);

void stepRowsOnce(const RowLayout& layout, RuleTerms rule, std::span<std::uint64_t* const> rows,
                  std::span<std::uint64_t* const> next) {
    HWY_DYNAMIC_DISPATCH(stepRowsOnce)(layout, rule, rows, next);
}

}  // namespace lifescope
#endif
