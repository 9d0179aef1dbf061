#include "engines/cpu/row_scans.hpp"

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/cpu/row_scans.cpp"
#include <hwy/foreach_target.h>

#include "engines/simd/word-inl.hpp"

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

void seedShapedRow(BitGrid& cells, Coordinate y, const ShapedSoup& soup) {
    const RowLayout& layout = cells.layout();
    for (int plane = 0; plane < planesPerBlock; ++plane)
        for (Coordinate word = 0; word < layout.usedWords; ++word)
            cells.row(y)[layout.planeStart[plane] + word] =
                soup.cellsFrom<planesPerBlock>({word * cellsPerWord * planesPerBlock + plane, y});
    layout.trim(cells.row(y));
}

void keepDifferences(std::uint64_t* rows, const RowBlock& others) {
    const std::uint64_t* const first = others.first;
    for (Coordinate word = 0, end = others.count * others.layout.rowWords; word < end; word += laneCount)
        (Word::load(rows + word) ^ Word::load(first + word)).store(rows + word);
}

namespace {

HWY_INLINE Word otherDigitsAt(const std::uint64_t* words, const RowLayout& layout) {
    Word any = Word::filled(0);
    for (int digit = 1; digit < layout.digits; ++digit)
        any = any | Word::load(words + digit * layout.digitWords);
    return any;
}

}  // namespace

void sortStates(const Rule& rule, const RowBlock& cells, std::uint64_t* live, std::uint64_t* accented) {
    const RowLayout layout = cells.layout;
    constexpr Coordinate line = RowLayout::wordsPerLine;
    const bool oddAreLive = rule.hasMarks();
    const std::uint64_t* row = cells.first;
    for (Coordinate y = 0; y < cells.count; ++y, row += layout.rowWords) {
        for (Coordinate first = 0; first < layout.digitWords; first += line, live += line, accented += line) {
            std::array<std::uint64_t, line> lowest;
            std::array<std::uint64_t, line> others;
            std::copy_n(row + first, line, lowest.begin());
            for (Coordinate word = 0; word < line; word += laneCount)
                otherDigitsAt(row + first + word, layout).store(&others[word]);
#pragma GCC unroll 1
            for (Coordinate word = 0; word < line; ++word) {
                const auto kinds = liveAndAccented(oddAreLive, lowest[word], others[word]);
                lowest[word] = kinds[0];
                others[word] = kinds[1];
            }
            std::ranges::copy(lowest, live);
            std::ranges::copy(others, accented);
        }
    }
}

std::uint64_t countRows(const BitGrid& cells, Coordinate begin, Coordinate end) {
    const RowLayout layout = cells.layout();
    auto counts = hn::Zero(Lanes{});
    for (Coordinate y = begin; y < end; ++y)
        for (const std::uint64_t* words = cells.row(y); words != cells.row(y) + layout.digitWords;
             words += laneCount)
            counts =
                hn::Add(counts, hn::PopulationCount((Word::load(words) | otherDigitsAt(words, layout)).bits));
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
    const RowBlock& rows;
    Coordinate firstWord;
    Coordinate words;

    [[nodiscard]] const std::uint64_t* plane(Coordinate y, int index) const {
        return rows.plane(y, index) + firstWord;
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
    for (Coordinate y = 0; y < strip.rows.count; ++y) {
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
void reduceFine(const Strip& live, const Strip& accented, Coordinate skipped,
                std::span<Densities> densities) {
    std::array<std::array<std::uint8_t, (stripCells >> Level)>, 2> counts;
    countSquares<1 << Level>(live, counts[0].data());
    countSquares<1 << Level>(accented, counts[1].data());
    // As densityOf(): only a full square overflows the byte, and taking 1 off brings it back.
    const auto share = [](std::uint8_t count) -> Density {
        return (count << (8 - 2 * Level)) - (count >> 2 * Level);
    };
    Densities* HWY_RESTRICT out = densities.data();
    for (std::size_t square = 0; square < densities.size(); ++square) {
        out[square].live = share(counts[0][skipped + square]);
        out[square].accent = share(counts[1][skipped + square]);
    }
}

}  // namespace

void reduceRow(const RowBlock& live, const RowBlock& accented, Scale scale, Coordinate first,
               std::span<Densities> densities) {
    constexpr Coordinate columnsPerWord = stripCells / stripWords;
    constexpr std::array reducers{reduceFine<0>, reduceFine<1>, reduceFine<2>, reduceFine<3>};
    while (!densities.empty()) {
        const Coordinate firstWord = first * scale.side() / columnsPerWord;
        const Coordinate skipped = first - firstWord * columnsPerWord / scale.side();
        const Coordinate squares = std::min(std::ssize(densities), stripCells / scale.side() - skipped);
        const Coordinate endWord = divideUp((first + squares) * scale.side(), columnsPerWord);
        const Coordinate words = std::min(endWord, live.layout.usedWords) - firstWord;
        reducers.at(scale.level)({live, firstWord, words}, {accented, firstWord, words}, skipped,
                                 densities.first(squares));
        densities = densities.subspan(squares);
        first += squares;
    }
}

}  // namespace lifescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lifescope {

HWY_EXPORT(seedRow);
HWY_EXPORT(seedShapedRow);
HWY_EXPORT(keepDifferences);
HWY_EXPORT(sortStates);
HWY_EXPORT(countRows);
HWY_EXPORT(hashRows);
HWY_EXPORT(reduceRow);

void seedRow(BitGrid& cells, Coordinate y, const Soup& soup) {
    HWY_DYNAMIC_DISPATCH(seedRow)(cells, y, soup);
}

std::uint64_t countRows(const BitGrid& cells, Coordinate begin, Coordinate end) {
    return HWY_DYNAMIC_DISPATCH(countRows)(cells, begin, end);
}

std::uint64_t hashRows(const BitGrid& cells, Coordinate begin, Coordinate end) {
    return HWY_DYNAMIC_DISPATCH(hashRows)(cells, begin, end);
}

void seedShapedRow(BitGrid& cells, Coordinate y, const ShapedSoup& soup) {
    HWY_DYNAMIC_DISPATCH(seedShapedRow)(cells, y, soup);
}

void keepDifferences(std::uint64_t* rows, const RowBlock& others) {
    HWY_DYNAMIC_DISPATCH(keepDifferences)(rows, others);
}

void sortStates(const Rule& rule, const RowBlock& cells, std::uint64_t* live, std::uint64_t* accented) {
    HWY_DYNAMIC_DISPATCH(sortStates)(rule, cells, live, accented);
}

void reduceRow(const RowBlock& live, const RowBlock& accented, Scale scale, Coordinate first,
               std::span<Densities> densities) {
    HWY_DYNAMIC_DISPATCH(reduceRow)(live, accented, scale, first, densities);
}

}  // namespace lifescope
#endif
