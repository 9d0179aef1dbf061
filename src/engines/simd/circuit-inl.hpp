// shaders/circuit.glsl on the processor's vectors. Highway includes this file once for each instruction
// set, so its guard is one that Highway toggles.
#if defined(LIFESCOPE_CIRCUIT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LIFESCOPE_CIRCUIT_INL
#undef LIFESCOPE_CIRCUIT_INL
#else
#define LIFESCOPE_CIRCUIT_INL
#endif

#include <hwy/highway.h>

#include <array>

#include "engines/rule_terms.hpp"

HWY_BEFORE_NAMESPACE();
namespace lifescope::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Lanes = hn::ScalableTag<std::uint64_t>;
constexpr std::ptrdiff_t laneCount = hn::MaxLanes(Lanes{});

/// A vector of 64-bit words.
struct Word {
    hn::Vec<Lanes> bits;

    static HWY_INLINE Word load(const std::uint64_t* words) { return {hn::LoadU(Lanes{}, words)}; }
    static HWY_INLINE Word filled(std::uint64_t word) { return {hn::Set(Lanes{}, word)}; }
    HWY_INLINE void store(std::uint64_t* words) const { hn::StoreU(bits, Lanes{}, words); }

    HWY_INLINE Word operator&(Word other) const { return {hn::And(bits, other.bits)}; }
    HWY_INLINE Word operator|(Word other) const { return {hn::Or(bits, other.bits)}; }
    HWY_INLINE Word operator^(Word other) const { return {hn::Xor(bits, other.bits)}; }
    HWY_INLINE Word operator+(Word other) const { return {hn::Add(bits, other.bits)}; }
    HWY_INLINE Word operator-(Word other) const { return {hn::Sub(bits, other.bits)}; }
    HWY_INLINE Word operator~() const { return {hn::Not(bits)}; }
    HWY_INLINE Word operator<<(int count) const { return {hn::ShiftLeftSame(bits, count)}; }
    HWY_INLINE Word operator>>(int count) const { return {hn::ShiftRightSame(bits, count)}; }
    /// << 1, as an addition, which more of a processor's units can do.
    [[nodiscard]] HWY_INLINE Word doubled() const { return *this + *this; }
};

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
// AVX-512 does any gate in one instruction, given its truth table; and a gate's truth table is its value
// on the three bytes that list all eight inputs.
#define GATES ANY_GATE
#define GATE(name, body)                                                                              \
    static HWY_INLINE Word name(Word first, Word second, Word third) {                                \
        constexpr int a = 0xF0, b = 0xCC, c = 0xAA;                                                   \
        constexpr int table = (body)&0xFF;                                                            \
        return {{_mm512_ternarylogic_epi64(first.bits.raw, second.bits.raw, third.bits.raw, table)}}; \
    }
#else
#define GATES TWO_INPUTS
#define GATE(name, body)                                  \
    static HWY_INLINE Word name(Word a, Word b, Word c) { \
        return body;                                      \
    }
#endif
#define FUNCTION HWY_INLINE
#define TERM(index) terms[index]

/// The circuit for B3/S23 or, if not `IsConway`, for the rule that it is given.
template <bool IsConway>
struct Circuit {
    std::array<Word, ruleTermCount> terms;

    explicit HWY_INLINE Circuit(RuleTerms rule) {
        if constexpr (!IsConway)
            for (int term = 0; term < ruleTermCount; ++term)
                terms[term] = Word::filled(rule.has(term) ? ~0ULL : 0);
    }

#include "shaders/circuit.glsl"

    HWY_INLINE Word next(RowSum above, RowSum middle, RowSum below, Word alive) {
        return IsConway ? conway(above, middle, below, alive) : anyRule(above, middle, below, alive);
    }
};

#undef GATE
#undef GATES
#undef FUNCTION
#undef TERM

}  // namespace lifescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
