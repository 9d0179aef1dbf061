// The CPU engine's pictures. Near views are made from the cells, and far ones from SquareCounts.

#include "engines/cpu/cpu_engine.hpp"

namespace lifescope {

using namespace cpu;

void CpuEngine::sweepSorted(Worker& worker, const Rect& region, const TileSet* tiles, Coordinate height,
                            const std::function<void(Strip, Coordinate, const SortedRows&)>& visit) const {
    const bool looksAhead = rule().states == 2;
    sweep(worker, region, tiles, {front_.cells, looksAhead ? generationsAhead : 0, looksAhead},
          [&](Strip strip, const Pipeline::Batch& batch) {
              const SortedRows rows = sortCells(rule(), batch.earlier, batch.latest);
              for (Coordinate top = 0; top < batch.latest.count; top += height)
                  visit(strip, batch.top + top, rows.part(top, height));
          });
}

void CpuEngine::showStatesIn(const DensityPatch& patch, Rows rows, DensityImage& image) const {
    for (Coordinate y = rows.begin; y < rows.end; ++y) {
        const std::span<Densities> row = image.row(patch, y - patch.squares.top);
        for (Coordinate x = 0; x < std::ssize(row); x += cellsPerWord) {
            StateWord word;
            for (int digit = 0; digit < rule().digits(); ++digit)
                word.set(digit, front_.cells.cellsAt({patch.squares.left + x, y}, digit));
            showStates(rule(), word, row.subspan(x));
        }
    }
}

void CpuEngine::reduceNear(Worker& worker, const DensityPatch& patch, const Rect& squares,
                           DensityImage& image) const {
    const int level = patch.scale.level;
    const Size perTile{tileSize.width >> level, tileSize.height >> level};
    sweepSorted(worker, squares.coarsened(perTile), nullptr, patch.scale.side(),
                [&](Strip strip, Coordinate top, const SortedRows& rows) {
                    for (const Window& window : strip) {
                        const Rect held = window.tiles.refined(perTile);
                        const Coordinate y = held.top + (top >> level);
                        const Rect wanted =
                            Rect{held.left, y, held.right, std::min(y + 1, held.bottom)}.intersected(squares);
                        if (wanted.empty()) continue;
                        reduceRow(rows, patch.scale, window.place * perTile.width + wanted.left - held.left,
                                  image.row(patch, y - patch.squares.top)
                                      .subspan(wanted.left - squares.left, wanted.width()));
                    }
                });
}

void CpuEngine::reduceFar(Worker& worker, const DensityPatch& patch, const Rect& squares,
                          DensityImage& image) {
    SquareCounts& counts = front_.counts;
    const Rect tiles =
        squares.refined(patch.scale.square()).coarsened(tileSize).intersected(counts.unknown().bounds());
    sweepSorted(worker, tiles, counts.unknown().hasAll(tiles) ? nullptr : &counts.unknown(), tileSize.height,
                [&](Strip strip, Coordinate top, const SortedRows& rows) {
                    counts.count(strip, top / tileSize.height, rows);
                });
    for (Coordinate row = squares.top; row < squares.bottom; ++row)
        counts.reduceRow(patch.scale, {squares.left, row}, image.row(patch, row - patch.squares.top));
}

void CpuEngine::reduce(const DensityPatch& patch, DensityImage& image) {
    const Coordinate side = patch.scale.side();
    const Rect& squares = patch.squares;
    const bool far = side >= SquareCounts::scale.side();
    if (far && !std::exchange(lookedAhead_, true) && rule().states == 2)
        activity_.addChanging(front_.counts.unknown());
    // Writing a square costs as much as stepping 64 cells.
    const Coordinate cellsPerRow = (4 * side * side + 64) * squares.width();
    inBands({squares.top, squares.bottom}, cellsPerRow, divideUp(256, side), [&](Rows band, Worker& worker) {
        const Rect part{squares.left, band.begin, squares.right, band.end};
        if (far) return reduceFar(worker, patch, part, image);
        side == 1 && rule().states > 2 ? showStatesIn(patch, band, image)
                                       : reduceNear(worker, patch, part, image);
    });
    if (TileSet& unknown = front_.counts.unknown(); far)
        unknown.remove(
            squares.refined(patch.scale.square()).coarsened(tileSize).intersected(unknown.bounds()));
}

}  // namespace lifescope
