#pragma once

#include <span>
#include <vector>

#include "core/grid.hpp"
#include "engines/simd/tape.hpp"
#include "engines/sparse/tile_map.hpp"

namespace lifescope::sparse {

/// The most generations in a pass. A window must hold half a tile and this much halo on each side.
constexpr int deepest = 16;
/// The most in a batch, whose tapes should stay in the nearest cache.
constexpr Coordinate tilesPerBatch = 16;

/// What all the passes of an engine have in common.
struct Setting {
    Setting(const Grid& space, const Rule& rule, const TileMap& map);

    Grid grid;
    /// Its bounds, counted from its anchor.
    Rect inside;
    const TileMap& tiles;
    PlaneSteppers steppers;
};

struct Pass {
    const Setting* setting;
    Phase from;
    int depth;
};

/// The woken parts of a few tiles, stepped together.
///
/// Each part is copied out with its halo as a window one word wide. The windows are laid end to end on a
/// tape, and one unbroken vector loop steps the whole tape. Windows spoil each other's ends, a row a
/// generation, but that is only halo.
struct Batch {
    struct Window {
        Tile* tile;
        /// One for each digit.
        Cells* future;
        /// What it will write back.
        RowBits columns;
        int firstRow;
        int rowCount;
        /// The tile's column that is the window's bit 0. It may be negative.
        int firstColumn;
        /// Where `firstRow` is on the tape.
        int place;

        /// With a halo so deep above and below.
        [[nodiscard]] Rect cells(int depth) const {
            return Rect::at(tile->index.bounds().corner() + Point{firstColumn, firstRow - depth},
                            {side, rowCount + 2 * depth});
        }
    };

    std::vector<Window> windows;
    /// For each digit of each tile, what its windows came to.
    std::vector<Cells> futures;
    std::vector<Change> changes;
};

/// Fills the batch with the tiles' future. It changes no tile, so batches may run at once.
void stepBatch(Batch& batch, std::span<Tile* const> tiles, const Pass& pass);

/// Writes the future back to the batch's own tiles, once every batch of the pass has been stepped.
void commitBatch(Batch& batch);

}  // namespace lifescope::sparse
