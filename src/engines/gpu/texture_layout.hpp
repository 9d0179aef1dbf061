#pragma once

#include "core/bits.hpp"
#include "core/grid.hpp"
#include "core/units.hpp"

namespace lifescope {

/// How a grid lies in an RGBA32UI array texture.
///
/// A texel is one block: 128 cells of a row, a plane in each channel (core/bits.hpp). Row y is in layer
/// y % 8, so that a fragment, which may write to 8 layers, owns 128x8 cells and pays for one halo.
///
/// The kernels know only one topology: a torus of whole texels. Any other grid is followed by a gap.
///
///     0                  width                  stored width
///     | the grid         | 0 1 2 ...   ... -2 -1 |
///
/// With dead edges the gap is kept dead. On a torus it holds copies of the cells across the seam, and is
/// stepped like the rest. The copies go wrong in its middle, and the damage spreads by a cell a generation,
/// so shaders/seam.frag renews them before it can reach the grid. Rows have such a gap too.
struct TextureLayout {
    static constexpr int layers = 8;
    /// How many generations a fresh gap is good for.
    static constexpr Generations gapLife{64};

    explicit constexpr TextureLayout(const Grid& grid)
        : texels{texelsFor(grid.size.width, cellsPerBlock, grid), texelsFor(grid.size.height, layers, grid)},
          whollyInGrid{grid.size.width / cellsPerBlock, grid.size.height / layers} {}

    [[nodiscard]] constexpr Coordinate rows() const { return texels.height * layers; }
    [[nodiscard]] constexpr Rect columnGap() const {
        return {whollyInGrid.width, 0, texels.width, texels.height};
    }
    [[nodiscard]] constexpr Rect rowGap() const {
        return {0, whollyInGrid.height, whollyInGrid.width, texels.height};
    }
    [[nodiscard]] constexpr Bytes bytes() const { return {texels.area() * layers * sizeof(Block)}; }

    /// The size of one layer.
    Size texels;
    Size whollyInGrid;

private:
    static constexpr Coordinate texelsFor(Coordinate cells, Coordinate cellsPerTexel, const Grid& grid) {
        if (!grid.wraps()) return divideUp(cells + 1, cellsPerTexel);
        if (cells % cellsPerTexel == 0) return cells / cellsPerTexel;
        return divideUp(cells + 2 * Coordinate{gapLife.count}, cellsPerTexel);
    }
};

}  // namespace lifescope
