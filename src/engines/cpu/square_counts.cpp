#include "engines/cpu/square_counts.hpp"

#include <algorithm>
#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/cpu/square_counts.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace lifescope::HWY_NAMESPACE {

namespace {

constexpr Coordinate mostColumns = 4096;

/// The densities of the squares that some rows of counts add up to, 2^halvings columns each. Past
/// those that are `known`, the counts are 0.
HWY_INLINE void addUp(const std::uint16_t* first, Coordinate rowLength, Size known, int halvings,
                      Coordinate squares, Density* HWY_RESTRICT out) {
    static_assert(16 * coarsestFiniteScale.side() <= UINT16_MAX);
    if (halvings == 0) {
        for (Coordinate square = 0; square < squares; ++square)
            out[square] = std::min<std::uint16_t>(first[square], 255);
        return;
    }
    const Coordinate used = squares << halvings;
    std::array<std::uint16_t, mostColumns> columns;
    const Coordinate filled = std::min(used, known.width);
    std::fill(std::copy_n(first, filled, columns.begin()), columns.begin() + used, 0);
    for (Coordinate row = 1; row < known.height; ++row)
        for (Coordinate index = 0; index < filled; ++index) columns[index] += first[row * rowLength + index];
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

std::uint64_t sumCounts(std::span<const std::uint16_t> counts) {
    return std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
}

void reduceSixteens(const std::uint16_t* first, Coordinate rowLength, Size known, Scale scale,
                    std::span<Densities> densities) {
    const int halvings = scale.level - 4;
    for (; !densities.empty(); first += mostColumns, known.width -= mostColumns) {
        const Coordinate squares = std::min<Coordinate>(std::ssize(densities), mostColumns >> halvings);
        std::array<Density, mostColumns> live;
        std::array<Density, mostColumns> accented;
        addUp(first, 2 * rowLength, known, halvings, squares, live.data());
        addUp(first + rowLength, 2 * rowLength, known, halvings, squares, accented.data());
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

HWY_EXPORT(sumCounts);
HWY_EXPORT(reduceSixteens);

namespace cpu {

constexpr Coordinate squaresPerTile = tileSize.width / SquareCounts::scale.side();
static_assert(tileSize.height == SquareCounts::scale.side());

SquareCounts::SquareCounts(Size size, const Rule& rule)
    : unknown_(size),
      rowLength_(unknown_.bounds().width() * squaresPerTile),
      accentsAdd_(rule.states > 2),
      counts_(bytesFor(size)) {
    unknown_.add(unknown_.bounds());
}

Bytes SquareCounts::bytesFor(Size size) {
    return {Rect::at({}, size).coarsened(tileSize).size().area() * 2 * squaresPerTile *
            sizeof(std::uint16_t)};
}

void SquareCounts::count(Strip strip, Coordinate row, const SortedRows& cells) {
    std::array<SixteenCounts, 2> counted;
    countSixteens(cells.live, counted[0]);
    countSixteens(cells.accented, counted[1]);
    for (const auto& [tiles, place] : strip)
        for (int kind = 0; kind < 2 && row < tiles.height(); ++kind)
            std::copy_n(&counted[kind][place * squaresPerTile], tiles.width() * squaresPerTile,
                        countsOf(tiles.top + row) + kind * rowLength_ + tiles.left * squaresPerTile);
}

std::optional<std::uint64_t> SquareCounts::population(Coordinate row) const {
    if (unknown_.hasAnyIn(row)) return std::nullopt;
    return HWY_DYNAMIC_DISPATCH(sumCounts)(std::span(countsOf(row), (accentsAdd_ ? 2 : 1) * rowLength_));
}

void SquareCounts::reduceRow(Scale coarser, Point first, std::span<Densities> densities) const {
    const Coordinate ratio = coarser.side() / scale.side();
    const Point corner{first.x * ratio, first.y * ratio};
    const Size known{rowLength_ - corner.x, std::min(ratio, unknown_.bounds().bottom - corner.y)};
    HWY_DYNAMIC_DISPATCH(reduceSixteens)
    (countsOf(corner.y) + corner.x, rowLength_, known, coarser, densities);
}

}  // namespace cpu
}  // namespace lifescope
#endif
