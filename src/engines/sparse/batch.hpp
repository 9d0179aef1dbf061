#pragma once

#include <span>
#include <vector>

#include "engines/rule_terms.hpp"
#include "engines/sparse/tile.hpp"

namespace lifescope::sparse {

/// The most generations in a pass. A window must hold half a tile and this much halo on each side.
constexpr int deepest = 16;
/// The most in a batch, whose tapes should stay in the nearest cache.
constexpr Coordinate tilesPerBatch = 16;

struct Pass {
    RuleTerms rule;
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
        Cells* future;
        /// What it will write back.
        RowBits columns;
        int firstRow;
        int rowCount;
        /// The tile's column that is the window's bit 0. It may be negative.
        int firstColumn;
        /// Where `firstRow` is on the tape.
        int place;
    };

    std::vector<Window> windows;
    /// For each tile, what its windows came to.
    std::vector<Cells> futures;
    std::vector<Change> changes;
};

/// Fills the batch with the tiles' future. It changes no tile, so batches may run at once.
void stepBatch(Batch& batch, std::span<Tile* const> tiles, const Pass& pass);

/// Writes the future back to the batch's own tiles, once every batch of the pass has been stepped.
void commitBatch(Batch& batch);

}  // namespace lifescope::sparse
