#pragma once

#include <span>

#include "core/grid.hpp"
#include "core/units.hpp"
#include "gl/objects.hpp"

namespace lifescope {

/// How a grid lies in an array texture of whole numbers.
///
/// Row y is in layer y % 8, so that a fragment, which may write to 8 layers, owns 8 rows and pays for one
/// halo. A texel has all that there is to know of its cells, so that a kernel needs the same registers for
/// any rule:
///
///     two states        128 cells, as a block, with a plane in each channel (core/bits.hpp)
///     up to 16          32 cells in reading order, with a digit in each channel, of two or of four
///     more              16 cells, with a digit in each half of a channel
///
/// The kernels know only one topology: a torus of whole texels. Any other grid is followed by a gap.
///
///     0                  width                  stored width
///     | the grid         | 0 1 2 ...   ... -2 -1 |
///
/// With dead edges the gap is kept dead. Otherwise it holds copies of the cells across the seam, and is
/// stepped like the rest. The copies go wrong in its middle, and the damage spreads by a cell a generation,
/// so shaders/seam.frag renews them before it can reach the grid. Rows have such a gap too.
struct TextureLayout {
    static constexpr int layers = 8;
    /// How many generations a fresh gap is good for, if the grid allows deep halos.
    static constexpr Generations longestGapLife{64};

    TextureLayout(const Grid& grid, const Rule& rule);

    [[nodiscard]] constexpr int texelsPerBlock() const { return cellsPerBlock / cellsPerTexel; }
    [[nodiscard]] gl::TexelFormat format() const;
    [[nodiscard]] constexpr Coordinate rows() const { return texels.height * layers; }
    [[nodiscard]] constexpr Rect columnGap() const {
        return {whollyInGrid.width, 0, texels.width, texels.height};
    }
    [[nodiscard]] constexpr Rect rowGap() const {
        return {0, whollyInGrid.height, whollyInGrid.width, texels.height};
    }
    [[nodiscard]] constexpr Bytes bytes() const {
        return {texels.area() * layers * sizeof(Block) / (digits == 2 ? 2 : 1)};
    }

    /// For more than two states: between the blocks of DenseEngine::download() and texels, which must be 0.
    void toBlocks(std::span<const Block> stored, std::span<Block> blocks) const;
    void toTexels(std::span<const Block> blocks, std::span<Block> stored) const;

    int digits;
    int cellsPerTexel;
    /// The size of one layer.
    Size texels;
    Size whollyInGrid;
};

}  // namespace lifescope
