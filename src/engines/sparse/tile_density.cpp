#include "engines/sparse/tile_density.hpp"

#include <utility>
#include <vector>

namespace lifescope::sparse {
namespace {

constexpr int tileLevel = 6;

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

/// For squares smaller than a tile. The image is clear already.
template <int Level>
void reduceTile(const Tile& tile, Phase phase, const DensityPatch& patch, DensityImage& image) {
    constexpr Scale scale{Level};
    const Rect all = tile.index.bounds().coarsened(scale.square());
    const Rect wanted = all.intersected(patch.squares);
    for (Coordinate y = wanted.top; y < wanted.bottom; ++y) {
        const auto counts = countSquares<Level>(tile.rows(phase) + (y - all.top) * scale.side());
        if ((counts[0] | counts[1]) == 0) continue;
        std::array<Density, (side >> Level)> densities;
#pragma GCC unroll 64
        for (std::size_t square = 0; square < densities.size(); ++square)
            densities[square] =
                densityOf(counts[square % 2] >> (square / 2 * 2 << Level) & lowBits(2 << Level), scale);
        std::copy_n(&densities[wanted.left - all.left], wanted.width(),
                    &image.row(patch, y - patch.squares.top)[wanted.left - patch.squares.left]);
    }
}

/// For squares of one tile or more.
void reduceWholeTiles(std::span<Tile*> tiles, Phase phase, const DensityPatch& patch, DensityImage& image) {
    const int shift = patch.scale.level - tileLevel;
    const auto squareOf = [&](const Tile* tile) {
        return Point{tile->index.x >> shift, tile->index.y >> shift} - patch.squares.corner();
    };
    // Kept between calls and left all zero, so that a call costs by its tiles and not by the screen.
    thread_local std::vector<std::uint64_t> counts;
    counts.resize(std::max<std::size_t>(counts.size(), patch.squares.size().area()));
    const auto countOf = [&](Point square) -> std::uint64_t& {
        return counts[square.y * patch.squares.width() + square.x];
    };
    for (Tile* tile : tiles) countOf(squareOf(tile)) += populationOf(*tile, phase);
    for (const Tile* tile : tiles) {
        const Point square = squareOf(tile);
        if (const auto count = std::exchange(countOf(square), 0))
            image.row(patch, square.y)[square.x] = densityOf(count, patch.scale);
    }
}

}  // namespace

int populationOf(Tile& tile, Phase phase) {
    auto& population = tile.populations[static_cast<std::size_t>(phase)];
    if (!population) {
        // Four 16-bit fields, which the multiplication adds up in the highest.
        RowBits fields = 0;
        for (int row = 0; row < side; row += 8) {
            const auto counts = countSquares<3>(tile.rows(phase) + row);
            fields += counts[0] + counts[1];
        }
        population = fields * 0x0001000100010001 >> 48;
    }
    return *population;
}

void reduceTiles(TileMap& tiles, Phase phase, const DensityPatch& patch, DensityImage& image,
                 Workers& workers) {
    for (Coordinate row = 0; row < patch.squares.height(); ++row) std::ranges::fill(image.row(patch, row), 0);
    std::vector<Tile*> seen;
    tiles.forEachIn(patch.squares.refined(patch.scale.square()), [&](Tile& tile) { seen.push_back(&tile); });
    if (patch.scale.level >= tileLevel) return reduceWholeTiles(seen, phase, patch, image);

    constexpr std::array reducers{reduceTile<0>, reduceTile<1>, reduceTile<2>,
                                  reduceTile<3>, reduceTile<4>, reduceTile<5>};
    constexpr Coordinate tilesPerTask = 128;
    workers.run(divideUp(std::ssize(seen), tilesPerTask), [&](Coordinate task, int /*worker*/) {
        for (Coordinate index = task * tilesPerTask;
             index < std::min((task + 1) * tilesPerTask, std::ssize(seen)); ++index)
            reducers.at(patch.scale.level)(*seen[index], phase, patch, image);
    });
}

}  // namespace lifescope::sparse
