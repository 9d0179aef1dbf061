#include "engines/sparse/tile_density.hpp"

#include <utility>
#include <vector>

#include "engines/tile_squares.hpp"

namespace lifescope::sparse {
namespace {

struct TileCount {
    Pattern::TileIndex index;
    int cells = 0;
};

/// For squares of one tile or more.
void reduceWholeTiles(std::span<const TileCount> tiles, Density Densities::*channel,
                      const DensityPatch& patch, DensityImage& image) {
    const int shift = patch.scale.level - tileLevel;
    const auto squareOf = [&](const TileCount& tile) {
        return Point{tile.index.x >> shift, tile.index.y >> shift} - patch.squares.corner();
    };
    // Kept between calls and left all zero, so that a call costs by its tiles and not by the screen.
    thread_local std::vector<std::uint64_t> counts;
    counts.resize(std::max<std::size_t>(counts.size(), patch.squares.size().area()));
    const auto countOf = [&](Point square) -> std::uint64_t& {
        return counts[square.y * patch.squares.width() + square.x];
    };
    for (const TileCount& tile : tiles) countOf(squareOf(tile)) += tile.cells;
    for (const TileCount& tile : tiles) {
        const Point square = squareOf(tile);
        if (const auto count = std::exchange(countOf(square), 0))
            image.row(patch, square.y)[square.x].*channel = densityOf(count, patch.scale);
    }
}

/// Steps a batch of suspects ahead, with stand-ins for their tiles, and calls visit(its place
/// among them, the cells that differ) for each.
void lookAhead(TileMap& tiles, std::span<const Suspect> suspects, const Pass& pass, auto visit) {
    thread_local std::vector<Tile> probes(tilesPerBatch);
    thread_local Batch batch;
    std::array<Tile*, tilesPerBatch> listed{};
    for (std::size_t place = 0; place < suspects.size(); ++place) {
        Tile& probe = *(listed.at(place) = &probes[place]);
        probe.index = suspects[place].index;
        probe.wokenColumns = suspects[place].columns;
        probe.wokenRows.fill(suspects[place].rows);
        tiles.link(probe);
    }
    stepBatch(batch, std::span(listed).first(suspects.size()), pass);
    auto window = batch.windows.begin();
    for (std::size_t place = 0; place < suspects.size(); ++place) {
        const RowBits* now = probes[place].neighbour(0, 0)->rows(pass.from);
        Pattern::Tile differences{};
        for (; window != batch.windows.end() && window->tile == &probes[place]; ++window)
            for (int row = window->firstRow; row < window->firstRow + window->rowCount; ++row)
                differences[row] |= (window->future->rows(pass.from)[row] ^ now[row]) & window->columns;
        visit(place, differences);
    }
}

/// The live cells and the accented ones, under a rule with more states.
std::array<Pattern::Tile, 2> sortedStates(const Tile& tile, const Rule& rule, Phase phase) {
    std::array<Pattern::Tile, 2> kinds{Pattern::Tile{}, tile.occupied(phase, 1)};
    for (int row = 0; row < side; ++row) {
        const auto [live, accented] = liveAndAccented(rule.hasMarks(), tile.rows(phase)[row], kinds[1][row]);
        kinds[0][row] = live;
        kinds[1][row] = accented;
    }
    return kinds;
}

}  // namespace

int populationOf(Tile& tile, Phase phase) {
    auto& population = tile.populations[static_cast<std::size_t>(phase)];
    if (!population) population = countTile(tile.occupied(phase).data());
    return *population;
}

std::vector<Suspect> mergedByTile(std::span<const Suspect> suspects) {
    // An open table of places in the result, counted from 1.
    std::vector<std::size_t> places(std::bit_ceil(2 * suspects.size() + 2));
    const int shift = std::countl_zero(places.size() - 1);
    std::vector<Suspect> merged;
    for (const Suspect& suspect : suspects) {
        std::size_t slot = mixed(mixed(0, suspect.index.y), suspect.index.x) >> shift;
        while (places[slot] != 0 && merged[places[slot] - 1].index != suspect.index)
            slot = (slot + 1) % places.size();
        if (places[slot] == 0) {
            merged.push_back({suspect.index});
            places[slot] = merged.size();
        }
        merged[places[slot] - 1].rows |= suspect.rows;
        merged[places[slot] - 1].columns |= suspect.columns;
    }
    return merged;
}

void reduceTiles(TileMap& tiles, std::span<const Suspect> suspects, const Rule& rule, const Pass& ahead,
                 const DensityPatch& patch, DensityImage& image, Workers& workers) {
    image.clear(patch);
    const bool coarse = patch.scale.level >= tileLevel;
    // Calls work(first, end) for shares of so many tiles, which are whole batches but for the last.
    const auto share = [&](Coordinate count, const std::function<void(Coordinate, Coordinate)>& work) {
        constexpr Coordinate tilesPerTask = 8 * tilesPerBatch;
        workers.run(divideUp(count, tilesPerTask), [&](Coordinate task, int /*worker*/) {
            work(task * tilesPerTask, std::min((task + 1) * tilesPerTask, count));
        });
    };

    std::vector<Tile*> seen;
    tiles.forEachIn(patch.squares.refined(patch.scale.square()), [&](Tile& tile) { seen.push_back(&tile); });
    // Squares smaller than a tile are written at once. Larger ones wait until all their tiles are counted.
    constexpr std::array channels{&Densities::live, &Densities::accent};
    const std::array<std::size_t, 2> tileCounts{seen.size(), rule.states > 2 ? seen.size() : suspects.size()};
    std::array<std::vector<TileCount>, 2> counts;
    for (int kind = 0; kind < 2 && coarse; ++kind) counts.at(kind).resize(tileCounts.at(kind));
    const auto take = [&](int kind, std::size_t place, Pattern::TileIndex index, const RowBits* rows) {
        if (coarse)
            counts.at(kind)[place] = {index, countTile(rows)};
        else
            reduceTile(rows, index, channels.at(kind), patch, image);
    };

    share(std::ssize(seen), [&](Coordinate first, Coordinate end) {
        for (Coordinate place = first; place < end; ++place) {
            Tile& tile = *seen[place];
            if (rule.states == 2 && coarse) {
                counts[0][place] = {tile.index, populationOf(tile, ahead.from)};
            } else if (rule.states == 2) {
                take(0, place, tile.index, tile.rows(ahead.from));
            } else if (patch.scale.level == 0) {
                std::array<const RowBits*, mostDigits> digits{};
                for (int digit = 0; digit < tile.digits(); ++digit)
                    digits.at(digit) = tile.digit(digit).rows(ahead.from);
                showStatesOfTile(digits, tile.index, rule, patch, image);
            } else {
                const auto kinds = sortedStates(tile, rule, ahead.from);
                for (const int kind : {0, 1}) take(kind, place, tile.index, kinds.at(kind).data());
            }
        }
    });
    share(std::ssize(suspects), [&](Coordinate first, Coordinate end) {
        for (; first < end; first += tilesPerBatch) {
            lookAhead(tiles, suspects.subspan(first, std::min(tilesPerBatch, end - first)), ahead,
                      [&](std::size_t place, const Pattern::Tile& changing) {
                          take(1, first + place, suspects[first + place].index, changing.data());
                      });
        }
    });
    for (int kind = 0; kind < 2 && coarse; ++kind)
        reduceWholeTiles(counts.at(kind), channels.at(kind), patch, image);
}

}  // namespace lifescope::sparse
