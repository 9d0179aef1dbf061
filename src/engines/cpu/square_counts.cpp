#include "engines/cpu/square_counts.hpp"

#include <algorithm>
#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/cpu/square_counts.cpp"
#include <hwy/foreach_target.h>

#include "engines/simd/circuit-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lifescope::HWY_NAMESPACE {

/// Counts a row of squares, with zeros past the grid's edge, and returns the total.
///
/// A byte of a plane has four bits in each of two squares. Their counts are kept a nibble each while they
/// fit, then a byte each; and only a full square, at 256, needs more.
std::uint64_t countSixteens(const BitGrid& cells, Coordinate row, std::span<std::uint16_t> counts) {
    const RowLayout& layout = cells.layout();
    const Coordinate top = 16 * row;
    const Coordinate bottom = std::min(top + 16, cells.height());
    const auto masked = [](Word word, std::uint64_t byte)
                            HWY_ATTR { return word & Word::filled(byte * 0x0101010101010101); };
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
                // A full adder saves counting one of three planes. With the fourth, a nibble would overflow.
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

/// The densities of the squares that some rows of counts add up to, from `first` on.
void reduceSixteens(const std::uint16_t* first, Coordinate rowLength, Coordinate rows, Scale scale,
                    std::span<Density> densities) {
    static_assert(16 * coarsestFiniteScale.side() <= UINT16_MAX);
    constexpr Coordinate mostColumns = 4096;
    const int halvings = scale.level - 4;
    for (; !densities.empty(); first += mostColumns) {
        const Coordinate squares = std::min(std::ssize(densities), mostColumns >> halvings);
        const Coordinate used = squares << halvings;
        std::array<std::uint16_t, mostColumns> columns;
        std::copy_n(first, used, columns.begin());
        for (Coordinate row = 1; row < rows; ++row)
            for (Coordinate index = 0; index < used; ++index)
                columns[index] += first[row * rowLength + index];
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

HWY_EXPORT(countSixteens);
HWY_EXPORT(reduceSixteens);

Coordinate SquareCounts::squaresInRow(Size size) {
    return roundUp(size.width, coarsestFiniteScale.side()) / scale.side();
}

SquareCounts::SquareCounts(Size size)
    : rowLength_(squaresInRow(size)),
      counts_(new std::uint16_t[rowLength_ * divideUp(size.height, scale.side())]),
      totals_(divideUp(size.height, scale.side())) {}

Bytes SquareCounts::bytesFor(Size size) {
    return {divideUp(size.height, scale.side()) *
            (squaresInRow(size) * sizeof(std::uint16_t) + sizeof(decltype(totals_)::value_type))};
}

void SquareCounts::forget(Coordinate begin, Coordinate end) {
    std::fill(totals_.begin() + begin / scale.side(), totals_.begin() + divideUp(end, scale.side()),
              std::nullopt);
}

void SquareCounts::count(const BitGrid& cells, Coordinate row) {
    if (!totals_[row])
        totals_[row] = HWY_DYNAMIC_DISPATCH(countSixteens)(cells, row,
                                                           std::span(&counts_[row * rowLength_], rowLength_));
}

void SquareCounts::reduceRow(const BitGrid& cells, Scale coarser, Point first, std::span<Density> densities) {
    const Coordinate ratio = coarser.side() / scale.side();
    const Coordinate top = first.y * ratio;
    const Coordinate bottom = std::min(top + ratio, std::ssize(totals_));
    for (Coordinate row = top; row < bottom; ++row) count(cells, row);
    const std::uint16_t* corner = &counts_[top * rowLength_ + first.x * ratio];
    HWY_DYNAMIC_DISPATCH(reduceSixteens)(corner, rowLength_, bottom - top, coarser, densities);
}

}  // namespace lifescope
#endif
