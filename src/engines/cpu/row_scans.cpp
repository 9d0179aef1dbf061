#include "engines/cpu/row_scans.hpp"

#include <cstring>
#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/cpu/row_scans.cpp"
#include <hwy/foreach_target.h>

#include "engines/simd/circuit-inl.hpp"

// The plain loops here are left to the compiler, which vectorises them for each instruction set in turn.
HWY_BEFORE_NAMESPACE();
namespace lifescope::HWY_NAMESPACE {

void seedRow(BitGrid& cells, Coordinate y, const Soup& soup) {
    constexpr std::uint32_t blocksAtOnce = 2 * RowLayout::wordsPerLine;
    const RowLayout& layout = cells.layout();
    const auto row = static_cast<std::uint32_t>(y);
    const std::uint32_t odds = soup.odds();
    const std::uint32_t lowestDigit = soup.lowestDigit();
    const std::uint32_t rowKey = glsl::soupRowKey(soup.seedLow(), soup.seedHigh(), row);
    for (int plane = 0; plane < planesPerBlock; ++plane) {
        for (Coordinate word = 0; word < layout.usedWords; word += RowLayout::wordsPerLine) {
            std::array<std::uint32_t, blocksAtOnce> keys;
            std::array<std::uint32_t, blocksAtOnce> bits;
            bits.fill(glsl::soupStart(odds));
#pragma GCC unroll 1
            for (std::uint32_t block = 0; block < blocksAtOnce; ++block)
                keys[block] =
                    glsl::soupWordKey(rowKey, row, 2 * static_cast<std::uint32_t>(word) + block, plane);
            for (std::uint32_t place = lowestDigit; place < glsl::oddsDigits; ++place) {
#pragma GCC unroll 1
                for (std::uint32_t block = 0; block < blocksAtOnce; ++block)
                    bits[block] = glsl::soupDigit(bits[block], keys[block], odds, place);
            }
            std::memcpy(cells.row(y) + layout.planeStart[plane] + word, bits.data(), sizeof bits);
        }
    }
    layout.trim(cells.row(y));
}

std::uint64_t countRows(const BitGrid& cells, Coordinate begin, Coordinate end) {
    auto counts = hn::Zero(Lanes{});
    for (const std::uint64_t* words = cells.row(begin); words != cells.row(end); words += laneCount)
        counts = hn::Add(counts, hn::PopulationCount(Word::load(words).bits));
    return hn::GetLane(hn::SumOfLanes(Lanes{}, counts));
}

std::uint64_t hashRows(const BitGrid& cells, Coordinate begin, Coordinate end) {
    const auto halves = static_cast<std::uint32_t>(2 * cells.layout().rowWords);
    std::uint64_t sum = 0;
    for (Coordinate y = begin; y < end; ++y) {
        const auto* bytes = reinterpret_cast<const std::byte*>(cells.row(y));
        std::uint32_t rowSum = 0;
        for (std::uint32_t half = 0; half < halves; ++half) {
            std::uint32_t bits = 0;
            std::memcpy(&bits, bytes + sizeof bits * half, sizeof bits);
            rowSum += glsl::scramble(bits + half * glsl::goldenRatio);
        }
        sum += mixed(mixed(mixed(0, y), rowSum), 0);
    }
    return sum;
}

namespace {

/// Squares are counted a strip at a time, so that the counts stay in the nearest cache.
constexpr Coordinate stripWords = 256;
constexpr Coordinate stripCells = stripWords * planesPerBlock * cellsPerWord;
constexpr std::uint64_t lowBytes = 0x0101010101010101;

/// Some rows of some words of each plane.
struct Strip {
    const BitGrid& cells;
    Coordinate firstWord;
    Coordinate words;
    Coordinate top;
    Coordinate bottom;

    [[nodiscard]] const std::uint64_t* plane(Coordinate y, int index) const {
        return cells.row(y) + cells.layout().planeStart[index] + firstWord;
    }
};

/// Counts in squares `Side` cells wide, at most 8, one to a byte, from the left.
///
/// A byte of each plane covers 32 columns, so 32 / Side squares. Each of those gets a vector of its own, in
/// which a mask and a shift pick its bits out of every byte at once; then the vectors are interleaved.
template <int Side>
HWY_NOINLINE void countSquares(const Strip& strip, std::uint8_t* HWY_RESTRICT counts) {
    constexpr int phases = 32 / Side;
    std::array<std::array<std::uint64_t, stripWords>, phases> sums;
    for (auto& sum : sums) std::fill_n(sum.begin(), strip.words, 0);
    for (Coordinate y = strip.top; y < strip.bottom; ++y) {
        const std::array planes{strip.plane(y, 0), strip.plane(y, 1), strip.plane(y, 2), strip.plane(y, 3)};
        for (Coordinate word = 0; word < strip.words; ++word) {
            if constexpr (Side == 8) {
                std::uint64_t even = 0;
                std::uint64_t odd = 0;
                for (const std::uint64_t* plane : planes) {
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
    for (Coordinate byte = 0; byte < 8 * strip.words; ++byte) {
#pragma GCC unroll 32
        for (int phase = 0; phase < phases; ++phase)
            counts[byte * phases + phase] = bytes[8 * stripWords * phase + byte];
    }
}

template <int Level>
void reduceFine(const Strip& strip, Coordinate skipped, std::span<Density> densities) {
    std::array<std::uint8_t, (stripCells >> Level)> counts;
    countSquares<1 << Level>(strip, counts.data());
    Density* HWY_RESTRICT out = densities.data();
    // As densityOf(): only a full square overflows the byte, and taking 1 off brings it back.
    for (std::size_t square = 0; square < densities.size(); ++square) {
        const std::uint8_t count = counts[skipped + square];
        out[square] = (count << (8 - 2 * Level)) - (count >> 2 * Level);
    }
}

}  // namespace

void reduceRow(const BitGrid& cells, Scale scale, Point first, std::span<Density> densities) {
    constexpr Coordinate columnsPerWord = stripCells / stripWords;
    while (!densities.empty()) {
        const Coordinate firstWord = first.x * scale.side() / columnsPerWord;
        const Coordinate skipped = first.x - firstWord * columnsPerWord / scale.side();
        const Coordinate squares = std::min(std::ssize(densities), stripCells / scale.side() - skipped);
        const Coordinate endWord = divideUp((first.x + squares) * scale.side(), columnsPerWord);
        const Strip strip{cells, firstWord, std::min(endWord, cells.layout().usedWords) - firstWord,
                          first.y * scale.side(), std::min((first.y + 1) * scale.side(), cells.height())};
        switch (scale.level) {
            case 0: reduceFine<0>(strip, skipped, densities.first(squares)); break;
            case 1: reduceFine<1>(strip, skipped, densities.first(squares)); break;
            case 2: reduceFine<2>(strip, skipped, densities.first(squares)); break;
            default: reduceFine<3>(strip, skipped, densities.first(squares));
        }
        densities = densities.subspan(squares);
        first.x += squares;
    }
}

// A byte of a plane has four bits in each of two squares. Their counts are kept a nibble each while they fit,
// then a byte each; and only a full square, at 256, needs more.
std::uint64_t countSixteens(const BitGrid& cells, Coordinate row, std::span<std::uint16_t> counts) {
    const RowLayout& layout = cells.layout();
    const Coordinate top = 16 * row;
    const Coordinate bottom = std::min(top + 16, cells.height());
    const auto masked = [](Word word, std::uint64_t byte)
                            HWY_ATTR { return word & Word::filled(byte * lowBytes); };
    auto* next = counts.data();
    for (Coordinate word = 0; word < layout.usedWords; word += laneCount) {
        // The left square and the right, in the upper eight rows and the lower.
        std::array<std::array<std::uint64_t, laneCount>, 4> parts;
        for (int half = 0; half < 2; ++half) {
            Word left = Word::filled(0);
            Word right = Word::filled(0);
            for (Coordinate y = top + 8 * half; y < std::min(top + 8 * half + 8, bottom); ++y) {
                const auto plane = [&](int index) HWY_ATTR {
                    return Word::load(cells.row(y) + layout.planeStart[index] + word);
                };
                const auto nibbleCounts = [&](Word bits) HWY_ATTR {
                    const Word pairs = bits - masked(bits >> 1, 0x55);
                    return masked(pairs, 0x33) + masked(pairs >> 2, 0x33);
                };
                // Three planes are two, once added; the fourth would overflow a nibble.
                const Word three =
                    nibbleCounts(Circuit<true>::parity(plane(0), plane(1), plane(2))) +
                    nibbleCounts(Circuit<true>::majority(plane(0), plane(1), plane(2))).doubled();
                const Word fourth = nibbleCounts(plane(3));
                left = left + masked(three, 0x0F) + masked(fourth, 0x0F);
                right = right + masked(three >> 4, 0x0F) + masked(fourth >> 4, 0x0F);
            }
            left.store(parts[2 * half].data());
            right.store(parts[2 * half + 1].data());
        }
        const auto* bytes = reinterpret_cast<const std::uint8_t*>(parts.data());
        constexpr Coordinate length = 8 * laneCount;
        std::array<std::uint16_t, 2 * length> squares;
        for (Coordinate byte = 0; byte < length; ++byte) {
            squares[2 * byte] = bytes[byte] + bytes[2 * length + byte];
            squares[2 * byte + 1] = bytes[length + byte] + bytes[3 * length + byte];
        }
        next = std::copy_n(squares.begin(), std::min(2 * length, std::to_address(counts.end()) - next), next);
    }
    std::fill(next, std::to_address(counts.end()), 0);
    return std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
}

void reduceSixteens(const Sixteens& counts, Scale scale, std::span<Density> densities) {
    static_assert(16 * coarsestFiniteScale.side() <= UINT16_MAX);
    constexpr Coordinate mostColumns = 4096;
    const int halvings = scale.level - 4;
    for (const std::uint16_t* first = counts.first; !densities.empty(); first += mostColumns) {
        const Coordinate squares = std::min(std::ssize(densities), mostColumns >> halvings);
        const Coordinate used = squares << halvings;
        std::array<std::uint16_t, mostColumns> columns;
        std::copy_n(first, used, columns.begin());
        for (Coordinate row = 1; row < counts.rows; ++row)
            for (Coordinate index = 0; index < used; ++index)
                columns[index] += first[row * counts.rowLength + index];
        std::array<std::array<std::uint32_t, mostColumns>, 2> sums;
        std::copy_n(columns.begin(), used, sums[0].begin());
        for (int halving = 1; halving <= halvings; ++halving) {
            const std::uint32_t* HWY_RESTRICT halves = sums[1 - halving % 2].data();
            std::uint32_t* HWY_RESTRICT wholes = sums[halving % 2].data();
            for (Coordinate index = 0; index < used >> halving; ++index)
                wholes[index] = halves[2 * index] + halves[2 * index + 1];
        }
        const int shift = 2 * halvings;
        const std::uint32_t* HWY_RESTRICT totals = sums[halvings % 2].data();
        Density* HWY_RESTRICT out = densities.data();
        for (Coordinate square = 0; square < squares; ++square)
            out[square] = std::min((totals[square] + (1U << shift) - 1) >> shift, 255U);
        densities = densities.subspan(squares);
    }
}

}  // namespace lifescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lifescope {

HWY_EXPORT(seedRow);
HWY_EXPORT(countRows);
HWY_EXPORT(hashRows);
HWY_EXPORT(reduceRow);
HWY_EXPORT(countSixteens);
HWY_EXPORT(reduceSixteens);

void seedRow(BitGrid& cells, Coordinate y, const Soup& soup) {
    HWY_DYNAMIC_DISPATCH(seedRow)(cells, y, soup);
}

std::uint64_t countRows(const BitGrid& cells, Coordinate begin, Coordinate end) {
    return HWY_DYNAMIC_DISPATCH(countRows)(cells, begin, end);
}

std::uint64_t hashRows(const BitGrid& cells, Coordinate begin, Coordinate end) {
    return HWY_DYNAMIC_DISPATCH(hashRows)(cells, begin, end);
}

void reduceRow(const BitGrid& cells, Scale scale, Point first, std::span<Density> densities) {
    HWY_DYNAMIC_DISPATCH(reduceRow)(cells, scale, first, densities);
}

std::uint64_t countSixteens(const BitGrid& cells, Coordinate row, std::span<std::uint16_t> counts) {
    return HWY_DYNAMIC_DISPATCH(countSixteens)(cells, row, counts);
}

void reduceSixteens(const Sixteens& counts, Scale scale, std::span<Density> densities) {
    HWY_DYNAMIC_DISPATCH(reduceSixteens)(counts, scale, densities);
}

}  // namespace lifescope
#endif
