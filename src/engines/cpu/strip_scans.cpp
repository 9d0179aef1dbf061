#include "engines/cpu/strip_scans.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/cpu/strip_scans.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "engines/simd/word-inl.hpp"

// The plain loops here are left to the compiler, which vectorises them for each instruction set in turn.
HWY_BEFORE_NAMESPACE();
namespace lifescope::HWY_NAMESPACE {

using namespace cpu;

constexpr std::uint64_t lowBytes = 0x0101010101010101;

/// Only vectors of four words and more have generated code.
constexpr Coordinate wordsAtOnce = laneCount >= 4 ? laneCount : 16;

Coordinate narrowWords() {
    return wordsAtOnce;
}

void maskPlane(const StripLayout& layout, std::span<std::uint64_t* const> rows, int plane,
               const std::uint64_t* mask) {
    for (Coordinate word = plane * layout.planeWords; word < (plane + 1) * layout.planeWords;
         word += laneCount) {
        const Word kept = Word::load(mask + word);
        if (hn::AllTrue(Lanes{}, hn::Eq((~kept).bits, hn::Zero(Lanes{})))) continue;
        for (Coordinate place = word; place < layout.rowWords(); place += layout.digitWords())
            for (auto* row : rows) (Word::load(row + place) & kept).store(row + place);
    }
}

ByteFlags differingBytes(const StripRows& some, const StripRows& others) {
    const Coordinate end = some.count * some.layout.rowWords();
    const Coordinate planeWords = some.layout.planeWords;
    ByteFlags flags{};
    for (Coordinate first = 0; first < planeWords; first += laneCount) {
        std::array differences{Word::filled(0), Word::filled(0), Word::filled(0), Word::filled(0)};
        for (Coordinate word = first; word < end;) {
            for (Word& sum : differences) {
                sum = sum | (Word::load(some.first + word) ^ Word::load(others.first + word));
                word += planeWords;
            }
        }
        std::array<std::uint64_t, laneCount> words;
        (differences[0] | differences[1] | differences[2] | differences[3]).store(words.data());
        for (Coordinate lane = 0; lane < laneCount; ++lane) {
            // A carry takes any bit of a byte to its top, and a product gathers the tops.
            const std::uint64_t tops =
                (words[lane] | ((words[lane] & 0x7F * lowBytes) + 0x7F * lowBytes)) & 0x80 * lowBytes;
            flags[first + lane] = tops * 0x0002040810204081 >> 56;
        }
    }
    return flags;
}

SortedRows sortCells(const Rule& rule, const StripRows& earlier, const StripRows& latest) {
    const StripLayout layout = latest.layout;
    const bool twoStates = rule.states == 2;
    const bool oddAreLive = rule.hasMarks();
    for (Coordinate y = 0; y < latest.count; ++y) {
        std::uint64_t* HWY_RESTRICT live = earlier.plane(y, 0);
        std::uint64_t* HWY_RESTRICT accented = latest.plane(y, 0);
        for (Coordinate word = 0; word < layout.digitWords(); word += laneCount) {
            Word others = twoStates ? Word::load(live + word) ^ Word::load(accented + word) : Word::filled(0);
            for (int digit = 1; digit < layout.digits; ++digit)
                others = others | Word::load(accented + digit * layout.digitWords() + word);
            others.store((twoStates ? accented : live) + word);
        }
        if (twoStates) continue;
        for (Coordinate word = 0; word < layout.digitWords(); ++word) {
            const auto kinds = liveAndAccented(oddAreLive, accented[word], live[word]);
            live[word] = kinds[0];
            accented[word] = kinds[1];
        }
    }
    return {earlier, latest};
}

namespace {

/// Counts in squares `Side` cells wide, at most 8, one to a byte, from the left.
///
/// A byte of each plane covers 32 columns, so 32 / Side squares. Each of those gets a vector of its own, in
/// which a mask and a shift pick its bits out of every byte at once; then the vectors are interleaved.
template <int Side>
HWY_NOINLINE void countSquares(const StripRows& rows, std::uint8_t* HWY_RESTRICT counts) {
    constexpr int phases = 32 / Side;
    std::array<std::array<std::uint64_t, wordsAtOnce>, phases> sums{};
    for (Coordinate y = 0; y < rows.count; ++y) {
        const std::array planes{rows.plane(y, 0), rows.plane(y, 1), rows.plane(y, 2), rows.plane(y, 3)};
#pragma GCC unroll 1
        for (Coordinate word = 0; word < wordsAtOnce; ++word) {
            if constexpr (Side == 8) {
                std::uint64_t even = 0;
                std::uint64_t odd = 0;
                for (const std::uint64_t* const plane : planes) {
                    const std::uint64_t pairs = plane[word] - (plane[word] >> 1 & 0x55 * lowBytes);
                    even += pairs & 0x33 * lowBytes;
                    odd += pairs >> 2 & 0x33 * lowBytes;
                }
                for (int phase = 0; phase < phases; ++phase)
                    sums[phase][word] += (phase % 2 == 0 ? even : odd) >> phase / 2 * 4 & 0x0F * lowBytes;
            } else {
#pragma GCC unroll 32
                for (int column = 0; column < 32; ++column)
                    sums[column / Side][word] += planes[column % 4][word] >> column / 4 & lowBytes;
            }
        }
    }
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(sums.data());
    for (Coordinate byte = 0; byte < 8 * wordsAtOnce; ++byte) {
#pragma GCC unroll 32
        for (int phase = 0; phase < phases; ++phase)
            counts[byte * phases + phase] = bytes[8 * wordsAtOnce * phase + byte];
    }
}

template <int Level>
void reduceFine(const SortedRows& rows, Coordinate first, std::span<Densities> densities) {
    std::array<std::array<std::uint8_t, (8 * wordsAtOnce * cellsPerByte >> Level)>, 2> counts;
    countSquares<1 << Level>(rows.live, counts[0].data());
    countSquares<1 << Level>(rows.accented, counts[1].data());
    // As densityOf(): only a full square overflows the byte, and taking 1 off brings it back.
    const auto share = [](std::uint8_t count) -> Density {
        return (count << (8 - 2 * Level)) - (count >> 2 * Level);
    };
    Densities* HWY_RESTRICT out = densities.data();
    for (std::size_t square = 0; square < densities.size(); ++square) {
        out[square].live = share(counts[0][first + square]);
        out[square].accent = share(counts[1][first + square]);
    }
}

HWY_INLINE Word masked(Word word, std::uint64_t byte) {
    return word & Word::filled(byte * lowBytes);
}

HWY_INLINE Word nibbleCounts(Word bits) {
    const Word pairs = bits - masked(bits >> 1, 0x55);
    return masked(pairs, 0x33) + masked(pairs >> 2, 0x33);
}

/// Adds two words to one binary digit of a count that is kept for each bit, and returns the carry.
HWY_INLINE Word addTo(Word& digit, Word first, Word second) {
    const Word odd = first ^ second;
    const Word carry{hn::OrAnd((first & second).bits, odd.bits, digit.bits)};
    digit = digit ^ odd;
    return carry;
}

/// A byte of a plane has four bits in each of two squares, and the 64 words of 16 rows all line up so. They
/// are first added bit by bit, as in Harley and Seal's count, which leaves only eight words whose nibbles
/// need counting.
template <bool WholeHeight>
HWY_NOINLINE void countRowOfSixteens(const StripRows rows, SixteenCounts& counts) {
    const Word zero = Word::filled(0);
    for (Coordinate word = 0; word < rows.layout.planeWords; word += laneCount) {
        std::array digits{zero, zero, zero, zero};
        const auto addRow = [&](Coordinate y) HWY_ATTR {
            if (!WholeHeight && y >= rows.count) return zero;
            const auto plane = [&](int index) HWY_ATTR { return Word::load(rows.plane(y, index) + word); };
            const Word carry = addTo(digits[0], plane(0), plane(1));
            return addTo(digits[1], carry, addTo(digits[0], plane(2), plane(3)));
        };
        const auto addTwoRows = [&](Coordinate y) HWY_ATTR {
            const Word carry = addRow(y);
            return addTo(digits[2], carry, addRow(y + 1));
        };
        // For the left square and the right: the sixteens, and the rest. Together they could overflow a byte.
        std::array sums{zero, zero, zero, zero};
        for (Coordinate y = 0; y < 16; y += 4) {
            const Word carry = addTwoRows(y);
            const Word sixteens = nibbleCounts(addTo(digits[3], carry, addTwoRows(y + 2)));
            sums[0] = sums[0] + masked(sixteens, 0x0F);
            sums[1] = sums[1] + masked(sixteens >> 4, 0x0F);
        }
        const Word units = nibbleCounts(digits[0]) + nibbleCounts(digits[1]).doubled();
        const Word fours = nibbleCounts(digits[2]) + nibbleCounts(digits[3]).doubled();
        sums[2] = masked(units, 0x0F) + (masked(fours, 0x0F) << 2);
        sums[3] = masked(units >> 4, 0x0F) + (masked(fours >> 4, 0x0F) << 2);

        constexpr Coordinate length = 8 * laneCount;
        std::array<std::uint64_t, 4 * laneCount> stored;
        for (std::size_t index = 0; index < sums.size(); ++index)
            sums[index].store(&stored[index * laneCount]);
        const auto* bytes = reinterpret_cast<const std::uint8_t*>(stored.data());
        std::uint16_t* HWY_RESTRICT squares = &counts[16 * word];
        for (Coordinate byte = 0; byte < length; ++byte) {
            squares[2 * byte] = 16 * bytes[byte] + bytes[2 * length + byte];
            squares[2 * byte + 1] = 16 * bytes[length + byte] + bytes[3 * length + byte];
        }
    }
}

}  // namespace

void reduceRow(const SortedRows& rows, Scale scale, Coordinate first, std::span<Densities> densities) {
    constexpr std::array reducers{reduceFine<0>, reduceFine<1>, reduceFine<2>, reduceFine<3>};
    const Coordinate squaresAtOnce = 8 * wordsAtOnce * cellsPerByte >> scale.level;
    SortedRows rest = rows;
    for (StripRows* each : {&rest.live, &rest.accented}) each->first += first / squaresAtOnce * wordsAtOnce;
    for (first %= squaresAtOnce; !densities.empty(); first = 0) {
        const Coordinate squares = std::min<Coordinate>(std::ssize(densities), squaresAtOnce - first);
        reducers.at(scale.level)(rest, first, densities.first(squares));
        densities = densities.subspan(squares);
        for (StripRows* each : {&rest.live, &rest.accented}) each->first += wordsAtOnce;
    }
}

void countSixteens(const StripRows& rows, SixteenCounts& counts) {
    (rows.count == 16 ? countRowOfSixteens<true> : countRowOfSixteens<false>)(rows, counts);
}

}  // namespace lifescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lifescope {

HWY_EXPORT(narrowWords);
HWY_EXPORT(maskPlane);
HWY_EXPORT(differingBytes);
HWY_EXPORT(sortCells);
HWY_EXPORT(reduceRow);
HWY_EXPORT(countSixteens);

Coordinate cpu::narrowWords() {
    return HWY_DYNAMIC_DISPATCH(narrowWords)();
}

void cpu::maskPlane(const StripLayout& layout, std::span<std::uint64_t* const> rows, int plane,
                    const std::uint64_t* mask) {
    HWY_DYNAMIC_DISPATCH(maskPlane)(layout, rows, plane, mask);
}

cpu::ByteFlags cpu::differingBytes(const StripRows& some, const StripRows& others) {
    return HWY_DYNAMIC_DISPATCH(differingBytes)(some, others);
}

cpu::SortedRows cpu::sortCells(const Rule& rule, const StripRows& earlier, const StripRows& latest) {
    return HWY_DYNAMIC_DISPATCH(sortCells)(rule, earlier, latest);
}

void cpu::reduceRow(const SortedRows& rows, Scale scale, Coordinate first, std::span<Densities> densities) {
    HWY_DYNAMIC_DISPATCH(reduceRow)(rows, scale, first, densities);
}

void cpu::countSixteens(const StripRows& rows, SixteenCounts& counts) {
    HWY_DYNAMIC_DISPATCH(countSixteens)(rows, counts);
}

}  // namespace lifescope
#endif
