#include "engines/cpu/square_counts.hpp"

#include <algorithm>
#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/cpu/square_counts.cpp"
#include <hwy/foreach_target.h>

#include "engines/simd/word-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lifescope::HWY_NAMESPACE {

namespace {

HWY_INLINE Word masked(Word word, std::uint64_t byte) {
    return word & Word::filled(byte * 0x0101010101010101);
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

/// Counts a row of squares, with zeros past the grid's edge.
///
/// A byte of a plane has four bits in each of two squares, and the 64 words of 16 rows all line up so. They
/// are first added bit by bit, as in Harley and Seal's count, which leaves only eight words whose nibbles
/// need counting.
template <bool WholeHeight>
HWY_NOINLINE void countRowOfSixteens(const RowBlock rows, std::span<std::uint16_t> counts) {
    const RowLayout layout = rows.layout;
    const Word zero = Word::filled(0);
    auto* next = counts.data();
    for (Coordinate word = 0; word < layout.usedWords; word += laneCount) {
        std::array digits{zero, zero, zero, zero};
        const auto addRow = [&](Coordinate y) HWY_ATTR {
            if (!WholeHeight && y >= rows.count) return zero;
            const auto plane = [&](int index) HWY_ATTR {
                return Word::load(rows.first + y * layout.rowWords + layout.planeStart[index] + word);
            };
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
        std::array<std::uint16_t, 2 * length> squares;
        for (Coordinate byte = 0; byte < length; ++byte) {
            squares[2 * byte] = 16 * bytes[byte] + bytes[2 * length + byte];
            squares[2 * byte + 1] = 16 * bytes[length + byte] + bytes[3 * length + byte];
        }
        next = std::copy_n(squares.begin(), std::min(2 * length, std::to_address(counts.end()) - next), next);
    }
}

constexpr Coordinate mostColumns = 4096;

/// The densities of the squares that some rows of counts add up to, 2^halvings columns each.
HWY_INLINE void addUp(const std::uint16_t* first, Coordinate rowLength, Coordinate rows, int halvings,
                      Coordinate squares, Density* HWY_RESTRICT out) {
    static_assert(16 * coarsestFiniteScale.side() <= UINT16_MAX);
    if (halvings == 0) {
        for (Coordinate square = 0; square < squares; ++square)
            out[square] = std::min<std::uint16_t>(first[square], 255);
        return;
    }
    const Coordinate used = squares << halvings;
    std::array<std::uint16_t, mostColumns> columns;
    std::copy_n(first, used, columns.begin());
    for (Coordinate row = 1; row < rows; ++row)
        for (Coordinate index = 0; index < used; ++index) columns[index] += first[row * rowLength + index];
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
    for (Coordinate square = 0; square < squares; ++square)
        out[square] = std::min((totals[square] + (1U << shift) - 1) >> shift, 255U);
}

}  // namespace

/// Returns the sum of the first `summed` counts.
std::uint64_t countSixteens(const RowBlock& live, const RowBlock& accented, std::uint16_t* counts,
                            Coordinate rowLength, Coordinate summed) {
    const auto count = live.count == 16 ? countRowOfSixteens<true> : countRowOfSixteens<false>;
    count(live, std::span(counts, rowLength));
    count(accented, std::span(counts + rowLength, rowLength));
    return std::accumulate(counts, counts + summed, std::uint64_t{0});
}

void reduceSixteens(const std::uint16_t* first, Coordinate rowLength, Coordinate rows, Scale scale,
                    std::span<Densities> densities) {
    const int halvings = scale.level - 4;
    for (; !densities.empty(); first += mostColumns) {
        const Coordinate squares = std::min(std::ssize(densities), mostColumns >> halvings);
        std::array<Density, mostColumns> live;
        std::array<Density, mostColumns> accented;
        addUp(first, 2 * rowLength, rows, halvings, squares, live.data());
        addUp(first + rowLength, 2 * rowLength, rows, halvings, squares, accented.data());
        Densities* HWY_RESTRICT out = densities.data();
        for (Coordinate square = 0; square < squares; ++square) {
            out[square].live = live[square];
            out[square].accent = accented[square];
        }
        densities = densities.subspan(squares);
    }
}

}  // namespace lifescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lifescope {

HWY_EXPORT(countSixteens);
HWY_EXPORT(reduceSixteens);

Coordinate SquareCounts::squaresInRow(Size size) {
    return roundUp(size.width, coarsestFiniteScale.side()) / scale.side();
}

SquareCounts::SquareCounts(Size size, const Rule& rule)
    : rowLength_(squaresInRow(size)),
      accentsAdd_(rule.states > 2),
      counts_(bytesFor(size)),
      totals_(divideUp(size.height, scale.side())) {}

Bytes SquareCounts::bytesFor(Size size) {
    return {divideUp(size.height, scale.side()) * 2 * squaresInRow(size) * sizeof(std::uint16_t)};
}

void SquareCounts::forget(Coordinate begin, Coordinate end) {
    std::fill(totals_.begin() + begin / scale.side(), totals_.begin() + divideUp(end, scale.side()),
              std::nullopt);
}

void SquareCounts::count(Coordinate row, const RowBlock& live, const RowBlock& accented) {
    totals_[row] = HWY_DYNAMIC_DISPATCH(countSixteens)(live, accented, countsOf(row), rowLength_,
                                                       (accentsAdd_ ? 2 : 1) * rowLength_);
}

void SquareCounts::reduceRow(Scale coarser, Point first, std::span<Densities> densities) const {
    const Coordinate ratio = coarser.side() / scale.side();
    const Coordinate top = first.y * ratio;
    const Coordinate bottom = std::min(top + ratio, std::ssize(totals_));
    HWY_DYNAMIC_DISPATCH(reduceSixteens)
    (countsOf(top) + first.x * ratio, rowLength_, bottom - top, coarser, densities);
}

}  // namespace lifescope
#endif
