#include "engines/cpu/step_rows.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/cpu/step_rows.cpp"
#include <hwy/foreach_target.h>

#include "engines/simd/circuit-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lifescope::HWY_NAMESPACE {
namespace {

// Shifts by one bit, with the bit that comes in taken from a neighbouring word.
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3_DL
HWY_INLINE Word shiftedUp(Word word, Word below) {
    return {{_mm512_shldi_epi64(word.bits.raw, below.bits.raw, 1)}};
}
HWY_INLINE Word shiftedDown(Word word, Word above) {
    return {{_mm512_shrdi_epi64(word.bits.raw, above.bits.raw, 1)}};
}
#else
HWY_INLINE Word shiftedUp(Word word, Word below) {
    return word.doubled() | below >> 63;
}
HWY_INLINE Word shiftedDown(Word word, Word above) {
    return word >> 1 | above << 63;
}
#endif

/// Walks down one vector of each plane, so that a row's sums stay in registers for the three rows that need
/// them.
template <bool IsConway>
class ColumnWalk {
public:
    HWY_INLINE ColumnWalk(RuleTerms rule, const RowLayout& from, const RowLayout& to)
        : circuit_(rule), planeStart_(from.planeStart), nextLastPlane_(to.planeStart[3]) {}

    HWY_INLINE void run(std::uint64_t* const* rows, std::span<std::uint64_t* const> next, Coordinate word) {
        Sums above = sum(rows[0] + word);
        Sums middle = sum(rows[1] + word);
        std::size_t row = 0;
        // After three rows the sums are back in the registers where they started, so none need be moved.
        for (; row + 3 <= next.size(); row += 3) {
            step(above, middle, &rows[row], next[row], word);
            step(above, middle, &rows[row + 1], next[row + 1], word);
            step(above, middle, &rows[row + 2], next[row + 2], word);
        }
        for (; row < next.size(); ++row) step(above, middle, &rows[row], next[row], word);
    }

private:
    using Sums = std::array<typename Circuit<IsConway>::RowSum, planesPerBlock>;

    /// Plane 0 starts the row, and saying so saves a register.
    [[nodiscard]] Coordinate startOf(int plane) const { return plane == 0 ? 0 : planeStart_[plane]; }

    /// Plane -1 and plane 4 are planes 3 and 0, a bit along.
    HWY_INLINE Word load(const std::uint64_t* row, int plane) const {
        const std::uint64_t* words = row + startOf(plane & 3);
        if (plane < 0) return shiftedUp(Word::load(words), Word::load(words - 1));
        if (plane > 3) return shiftedDown(Word::load(words), Word::load(words + 1));
        return Word::load(words);
    }

    HWY_INLINE Sums sum(const std::uint64_t* row) {
        Sums sums;
#pragma GCC unroll 4
        for (int plane = 0; plane < planesPerBlock; ++plane)
            sums[plane] = circuit_.sumRow(load(row, plane - 1), load(row, plane), load(row, plane + 1));
        return sums;
    }

    HWY_INLINE void step(Sums& above, Sums& middle, std::uint64_t* const* rows, std::uint64_t* next,
                         Coordinate word) {
        const std::uint64_t* cells = rows[1] + word;
        const Sums below = sum(rows[2] + word);
#pragma GCC unroll 4
        for (int plane = 0; plane < planesPerBlock; ++plane)
            circuit_.next(above[plane], middle[plane], below[plane], load(cells, plane))
                .store(next + word + (plane == 3 ? nextLastPlane_ : startOf(plane)));
        above = middle;
        middle = below;
    }

    Circuit<IsConway> circuit_;
    std::array<Coordinate, planesPerBlock> planeStart_;
    Coordinate nextLastPlane_;
};

template <bool IsConway>
HWY_NOINLINE void stepColumns(RuleTerms rule, const RowSpan& cells, const RowSpan& next) {
    ColumnWalk<IsConway> walk(rule, cells.layout, next.layout);
    for (Coordinate word = 0; word < cells.layout.usedWords; word += laneCount)
        walk.run(cells.rows.data(), next.rows, word);
}

}  // namespace

void stepRowsOnce(RuleTerms rule, const RowSpan& cells, const RowSpan& next) {
    (rule.isConway ? stepColumns<true> : stepColumns<false>)(rule, cells, next);
}

}  // namespace lifescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lifescope {

HWY_EXPORT(stepRowsOnce);

void stepRowsOnce(RuleTerms rule, const RowSpan& cells, const RowSpan& next) {
    HWY_DYNAMIC_DISPATCH(stepRowsOnce)(rule, cells, next);
}

}  // namespace lifescope
#endif
