#include "engines/tile_squares.hpp"

namespace lifescope {
namespace {

/// Alternate fields of 2^level bits.
constexpr auto evenFields =
    std::to_array<RowBits>({0x5555555555555555, 0x3333333333333333, 0x0F0F0F0F0F0F0F0F, 0x00FF00FF00FF00FF,
                            0x0000FFFF0000FFFF, 0x00000000FFFFFFFF});

/// Counts a row of squares. The count of square i is in word i % 2, in the field twice as wide as a square
/// that starts at the even square of its pair; that leaves room for a whole square's cells.
template <int Level>
std::array<RowBits, 2> countSquares(const RowBits* rows) {
    std::array<RowBits, 2> counts{};
    for (int row = 0; row < 1 << Level; ++row) {
        RowBits bits = rows[row];
        for (int level = 0; level < Level; ++level)
            bits = (bits & evenFields[level]) + (bits >> (1 << level) & evenFields[level]);
        counts[0] += bits & evenFields[Level];
        counts[1] += bits >> (1 << Level) & evenFields[Level];
    }
    return counts;
}

template <int Level>
void reduceAt(const RowBits* rows, Pattern::TileIndex index, Density Densities::*channel,
              const DensityPatch& patch, DensityImage& image) {
    constexpr Scale scale{Level};
    const Rect all = index.bounds().coarsened(scale.square());
    const Rect wanted = all.intersected(patch.squares);
    for (Coordinate y = wanted.top; y < wanted.bottom; ++y) {
        const auto counts = countSquares<Level>(rows + (y - all.top) * scale.side());
        if ((counts[0] | counts[1]) == 0) continue;
        std::array<Density, (Pattern::tileSide >> Level)> densities;
#pragma GCC unroll 64
        for (std::size_t square = 0; square < densities.size(); ++square)
            densities[square] =
                densityOf(counts[square % 2] >> (square / 2 * 2 << Level) & lowBits(2 << Level), scale);
        Densities* out = &image.row(patch, y - patch.squares.top)[wanted.left - patch.squares.left];
        for (Coordinate x = 0; x < wanted.width(); ++x)
            out[x].*channel = densities[wanted.left - all.left + x];
    }
}

constexpr std::array tileReducers{reduceAt<0>, reduceAt<1>, reduceAt<2>,
                                  reduceAt<3>, reduceAt<4>, reduceAt<5>};

}  // namespace

void reduceTile(const RowBits* rows, Pattern::TileIndex index, Density Densities::*channel,
                const DensityPatch& patch, DensityImage& image) {
    tileReducers.at(patch.scale.level)(rows, index, channel, patch, image);
}

int countTile(const RowBits* rows) {
    // Four 16-bit fields, which the multiplication adds up in the highest.
    RowBits fields = 0;
    for (int row = 0; row < Pattern::tileSide; row += 8) {
        const auto counts = countSquares<3>(rows + row);
        fields += counts[0] + counts[1];
    }
    return static_cast<int>(fields * 0x0001000100010001 >> 48);
}

void showStatesOfTile(const std::array<const RowBits*, mostDigits>& digits, Pattern::TileIndex index,
                      const Rule& rule, const DensityPatch& patch, DensityImage& image) {
    const Rect all = index.bounds();
    const Rect wanted = all.intersected(patch.squares);
    for (Coordinate y = wanted.top; y < wanted.bottom; ++y) {
        StateWord word;
        for (int digit = 0; digit < rule.digits(); ++digit)
            word.set(digit, digits[digit][y - all.top] >> (wanted.left - all.left));
        showStates(rule, word,
                   image.row(patch, y - patch.squares.top)
                       .subspan(wanted.left - patch.squares.left, wanted.width()));
    }
}

}  // namespace lifescope
