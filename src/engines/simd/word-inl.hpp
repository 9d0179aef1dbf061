// The processor's vectors, for loops that are compiled ahead. Highway includes this file once for each
// instruction set, so its guard is one that Highway toggles.
#if defined(LIFESCOPE_WORD_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef LIFESCOPE_WORD_INL
#undef LIFESCOPE_WORD_INL
#else
#define LIFESCOPE_WORD_INL
#endif

#include <hwy/highway.h>

#include <array>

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

}  // namespace lifescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
