#pragma once

#include "core/density.hpp"
#include "engines/simd/workers.hpp"
#include "engines/sparse/tile_map.hpp"

namespace lifescope::sparse {

/// Counted once, and then remembered until the tile changes.
int populationOf(Tile& tile, Phase phase);

/// Engine::reduce() for tiles.
void reduceTiles(TileMap& tiles, Phase phase, const DensityPatch& patch, DensityImage& image,
                 Workers& workers);

}  // namespace lifescope::sparse
