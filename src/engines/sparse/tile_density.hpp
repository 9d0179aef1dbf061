#pragma once

#include "core/density.hpp"
#include "engines/simd/workers.hpp"
#include "engines/sparse/batch.hpp"
#include "engines/sparse/tile_map.hpp"

namespace lifescope::sparse {

/// Counted once, and then remembered until the tile changes.
int populationOf(Tile& tile, Phase phase);

/// The part of a tile, which need not exist, in which cells may be different two generations from now.
struct Suspect {
    Pattern::TileIndex index;
    RowBits rows = 0;
    RowBits columns = 0;
};

std::vector<Suspect> mergedByTile(std::span<const Suspect> suspects);

/// Engine::reduce() for tiles. Each suspect's tile must be listed once. With more than two states, none is
/// needed.
void reduceTiles(TileMap& tiles, std::span<const Suspect> suspects, const Rule& rule, const Pass& ahead,
                 const DensityPatch& patch, DensityImage& image, Workers& workers);

}  // namespace lifescope::sparse
