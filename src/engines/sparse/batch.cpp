#include "engines/sparse/batch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/sparse/batch.cpp"
#include <hwy/foreach_target.h>

#include "engines/simd/word-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lifescope::HWY_NAMESPACE {
namespace {

using sparse::Batch;
using sparse::Pass;
using sparse::side;
using sparse::Tile;
using Window = Batch::Window;

static_assert(laneCount <= sparse::overrun && laneCount <= Tape::overrun);
// A half tile's windows are more than two halos apart, so together they are no longer than a single one.
static_assert(sparse::tilesPerBatch * 2 * (side + 2 * sparse::deepest) <= Tape::mostRows);

/// Cuts the woken rows of some columns into windows, from `end` on the tape. Returns the new end.
HWY_INLINE int planWindows(Batch& batch, Tile* tile, sparse::Cells* future, RowBits columns, RowBits rows,
                           int depth, int end) {
    while (rows != 0) {
        const int first = std::countr_zero(rows);
        int last = first + std::countr_one(rows >> first);
        // A gap that two halos would fill is cheaper stepped through.
        while ((rows &= ~lowBits(last)) != 0 && std::countr_zero(rows) - last <= 2 * depth) {
            last = std::countr_zero(rows);
            last += std::countr_one(rows >> last);
        }
        batch.windows.push_back(
            {tile, future, columns, first, last - first, std::countr_zero(columns) - depth, end + depth});
        end += last - first + 2 * depth;
    }
    return end;
}

/// Returns where the tape ends.
int plan(Batch& batch, std::span<Tile* const> tiles, int depth, int digits) {
    batch.windows.clear();
    int end = 0;
    if (batch.futures.size() < digits * tiles.size()) batch.futures.resize(digits * tiles.size());
    for (std::size_t index = 0; index < tiles.size(); ++index) {
        Tile* tile = tiles[index];
        sparse::Cells* future = &batch.futures[digits * index];
        const RowBits columns = tile->wokenColumns;
        const auto [leftRows, rightRows] = tile->wokenRows;
        if (std::countr_zero(columns) + std::countl_zero(columns) >= 2 * depth) {
            end = planWindows(batch, tile, future, columns, leftRows | rightRows, depth, end);
        } else {
            end = planWindows(batch, tile, future, columns & lowBits(side / 2), leftRows, depth, end);
            end = planWindows(batch, tile, future, columns & ~lowBits(side / 2), rightRows, depth, end);
        }
    }
    return end;
}

/// Runs over the window's end, where the next one will be copied afterwards.
HWY_INLINE void copyOut(const Window& window, const Pass& pass, int digit, RowBits* tape) {
    const int right = window.firstColumn >> 6;
    const int shift = window.firstColumn & (side - 1);
    const int end = window.firstRow + window.rowCount + pass.depth;
    tape += window.place - pass.depth;
    const Tile& tile = *window.tile;
    for (int row = window.firstRow - pass.depth; row < end;) {
        const int down = row >> 6;
        const int count = std::min(end, (down + 1) * side) - row;
        const RowBits* near = tile.neighbour(right, down)->digit(digit).rows(pass.from) + (row & (side - 1));
        const RowBits* far =
            tile.neighbour(right + 1, down)->digit(digit).rows(pass.from) + (row & (side - 1));
        for (int index = 0; index < count; index += laneCount)
            (Word::load(near + index) >> shift | Word::load(far + index).doubled() << (side - 1 - shift))
                .store(tape + index);
        tape += count;
        row += count;
    }
}

/// A bit for each lane that is not zero.
HWY_INLINE RowBits occupiedLanes(Word word) {
    std::array<std::uint8_t, 8> empty{};
    hn::StoreMaskBits(Lanes{}, hn::Eq(word.bits, hn::Zero(Lanes{})), empty.data());
    return empty[0] ^ lowBits(laneCount);
}

/// Fills in what a window has of the far side of a tube's seam.
void copyAcrossSeam(const Window& window, const Pass& pass, int digit, RowBits* tape) {
    const sparse::Setting& setting = *pass.setting;
    const Rect cells = window.cells(pass.depth);
    tape += window.place - pass.depth;
    for (Point first = cells.corner(); first.y < cells.bottom; ++first.y, ++tape)
        if (!setting.inside.contains(Rect::at(first, {side, 1})))
            *tape = setting.grid.cellsFrom(
                first, [&](Point cell) { return setting.tiles.cellsAt(cell, digit, pass.from); });
}

/// Kills what has been born beyond a strip's edge.
void trim(const Window& window, const Pass& pass, RowBits* tape) {
    const Rect cells = window.cells(pass.depth);
    const Rect inside = pass.setting->inside.moved(-cells.corner());
    const RowBits columns = bitsBetween(inside.left, inside.right);
    tape += window.place - pass.depth;
    for (Coordinate row = 0; row < cells.height(); ++row)
        tape[row] &= inside.top <= row && row < inside.bottom ? columns : 0;
}

/// All ones in the window's columns, in those lanes of a vector at `index` that are its rows.
HWY_INLINE Word within(const Window& window, int index) {
    return {
        hn::IfThenElseZero(hn::FirstN(Lanes{}, window.rowCount - index), Word::filled(window.columns).bits)};
}

/// From a window's columns to its tile's.
HWY_INLINE Word aligned(const RowBits* rows, int firstColumn) {
    return Word::load(rows) << std::max(firstColumn, 0) >> std::max(-firstColumn, 0);
}

HWY_INLINE void merge(RowBits* rows, Word fresh, Word mask) {
    const Word old = Word::load(rows);
    (old ^ ((old ^ fresh) & mask)).store(rows);
}

/// Copies the window's last two generations to its future. `tapes` are the last three, the latest first.
/// What changed is the difference between the outer two, of which a pass of one has the earlier in the tile.
HWY_INLINE void copyBack(sparse::Change& change, const Window& window, const Pass& pass, int digit,
                         const std::array<const RowBits*, 3>& tapes) {
    const RowBits* stored =
        window.tile->neighbour(0, 0)->digit(digit).rows(after(pass.from, 1)) + window.firstRow;
    RowBits* lastRows = window.future[digit].rows(after(pass.from, pass.depth)) + window.firstRow;
    RowBits* previousRows = window.future[digit].rows(after(pass.from, pass.depth - 1)) + window.firstRow;
    Word differences = Word::filled(0);
    RowBits rows = 0;
    for (int index = 0; index < window.rowCount; index += laneCount) {
        const auto ago = [&](int generations) HWY_ATTR {
            return aligned(tapes[generations] + window.place + index, window.firstColumn);
        };
        const Word mask = within(window, index);
        const Word last = ago(0);
        const Word difference = (last ^ (pass.depth == 1 ? Word::load(stored + index) : ago(2))) & mask;
        merge(previousRows + index, ago(1), mask);
        merge(lastRows + index, last, mask);
        differences = differences | difference;
        rows |= occupiedLanes(difference) << index;
    }
    if (rows == 0) return;
    std::array<RowBits, laneCount> lanes;
    differences.store(lanes.data());
    for (const RowBits lane : lanes) change.columns |= lane;
    change.rows |= rows << window.firstRow;
}

/// With `TwoStates` the compiler knows that there is one digit.
template <bool TwoStates>
HWY_NOINLINE void stepWindows(Batch& batch, std::span<Tile* const> tiles, const Pass& pass) {
    const sparse::Setting& setting = *pass.setting;
    const int digits = TwoStates ? 1 : setting.tiles.digits();
    const int end = plan(batch, tiles, pass.depth, digits);
    // Three, so that the last three generations are all there at the end.
    thread_local std::vector<Tape> tapes;
    if (tapes.empty() || tapes[0].digits() < digits) tapes.assign(3, Tape(digits));
    const auto tapeOf = [all = tapes.data()](int generation) -> Tape& { return all[(generation + 3) % 3]; };

    std::vector<const Window*> atEdge;
    for (const Window& window : batch.windows) {
        for (int digit = 0; digit < digits; ++digit) copyOut(window, pass, digit, tapeOf(0).rows(digit));
        if (setting.grid.topology != Topology::infinite && !setting.inside.contains(window.cells(pass.depth)))
            atEdge.push_back(&window);
    }
    for (int generation = 0; generation < pass.depth; ++generation) {
        for (const Window* window : atEdge) {
            for (int digit = 0; digit < digits; ++digit) {
                if (setting.grid.hasDeadEdges())
                    trim(*window, pass, tapeOf(generation).rows(digit));
                else if (generation == 0)
                    copyAcrossSeam(*window, pass, digit, tapeOf(0).rows(digit));
            }
        }
        setting.steppers.from(after(pass.from, generation))(tapeOf(generation), tapeOf(generation + 1), end);
    }

    batch.changes.clear();
    // Copies, so that the compiler knows that the stores leave them alone.
    for (const Window window : batch.windows) {
        sparse::Change change{window.tile, 0, 0};
        for (int digit = 0; digit < digits; ++digit) {
            const auto ago = [&](int generations) { return tapeOf(pass.depth - generations).rows(digit); };
            copyBack(change, window, pass, digit, {ago(0), ago(1), ago(2)});
        }
        if (change.rows != 0) batch.changes.push_back(change);
    }
}

}  // namespace

void stepTiles(Batch& batch, std::span<Tile* const> tiles, const Pass& pass) {
    (pass.setting->tiles.digits() == 1 ? stepWindows<true> : stepWindows<false>)(batch, tiles, pass);
}

void commitTiles(Batch& batch) {
    for (const Window window : batch.windows) {
        Tile& tile = *window.tile;
        for (int digit = 0, digits = tile.digits(); digit < digits; ++digit) {
            sparse::Cells& cells = tile.digit(digit);
            for (int index = 0; index < window.rowCount; index += laneCount) {
                const int row = window.firstRow + index;
                for (const sparse::Phase phase : {sparse::Phase::even, sparse::Phase::odd})
                    merge(cells.rows(phase) + row, Word::load(window.future[digit].rows(phase) + row),
                          within(window, index));
            }
        }
        tile.wokenColumns = 0;
        tile.wokenRows = {};
        tile.populations = {};
    }
}

}  // namespace lifescope::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace lifescope {

HWY_EXPORT(stepTiles);
HWY_EXPORT(commitTiles);

sparse::Setting::Setting(const Grid& space, const Rule& rule, const TileMap& map)
    : grid(space), inside(grid.bounds().moved(-grid.anchor())), tiles(map), steppers(rule) {}

void sparse::stepBatch(Batch& batch, std::span<Tile* const> tiles, const Pass& pass) {
    HWY_DYNAMIC_DISPATCH(stepTiles)(batch, tiles, pass);
}

void sparse::commitBatch(Batch& batch) {
    HWY_DYNAMIC_DISPATCH(commitTiles)(batch);
}

}  // namespace lifescope
#endif
