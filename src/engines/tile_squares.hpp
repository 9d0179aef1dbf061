#pragma once

#include "core/density.hpp"
#include "core/pattern.hpp"

/// The part of Engine::reduce() that lies within one 64x64 tile, for the engines of the plane. The image must
/// be clear already.
namespace lifescope {

/// For squares smaller than the tile.
void reduceTile(const RowBits* rows, Pattern::TileIndex index, Density Densities::*channel,
                const DensityPatch& patch, DensityImage& image);

int countTile(const RowBits* rows);

/// For squares of one cell, under a rule with more states. It takes the tile's rows for each digit.
void showStatesOfTile(const std::array<const RowBits*, mostDigits>& digits, Pattern::TileIndex index,
                      const Rule& rule, const DensityPatch& patch, DensityImage& image);

}  // namespace lifescope
