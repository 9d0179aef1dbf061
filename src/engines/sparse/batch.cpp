#include "engines/sparse/batch.hpp"

#include <hwy/aligned_allocator.h>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "engines/sparse/batch.cpp"
#include <hwy/foreach_target.h>

#include "engines/simd/circuit-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace lifescope::HWY_NAMESPACE {
namespace {

using sparse::Batch;
using sparse::overrun;
using sparse::Pass;
using sparse::side;
using sparse::Tile;
using Window = Batch::Window;

static_assert(laneCount <= overrun);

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

/// Returns where the tape ends. It starts at `overrun`, so that there is a row to read above the first.
int plan(Batch& batch, std::span<Tile* const> tiles, int depth) {
    batch.windows.clear();
    int end = overrun;
    if (batch.futures.size() < tiles.size()) batch.futures.resize(tiles.size());
    for (std::size_t index = 0; index < tiles.size(); ++index) {
        Tile* tile = tiles[index];
        sparse::Cells* future = &batch.futures[index];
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
HWY_INLINE void copyOut(const Window& window, const Pass& pass, RowBits* tape) {
    const int right = window.firstColumn >> 6;
    const int shift = window.firstColumn & (side - 1);
    const int end = window.firstRow + window.rowCount + pass.depth;
    tape += window.place - pass.depth;
    const Tile& tile = *window.tile;
    for (int row = window.firstRow - pass.depth; row < end;) {
        const int down = row >> 6;
        const int count = std::min(end, (down + 1) * side) - row;
        const RowBits* near = tile.neighbour(right, down)->rows(pass.from) + (row & (side - 1));
        const RowBits* far = tile.neighbour(right + 1, down)->rows(pass.from) + (row & (side - 1));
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

/// The rule is blind to turning, so this sums columns of three, which are plain loads, and shifts the sums.
template <bool IsConway>
HWY_INLINE void stepTape(Circuit<IsConway>& circuit, const RowBits* tape, RowBits* next, int end) {
    const auto stepped = [&](int row) HWY_ATTR {
        const Word cells = Word::load(tape + row);
        const auto sum = circuit.sumRow(Word::load(tape + row - 1), cells, Word::load(tape + row + 1));
        return circuit.next({sum.ones.doubled(), sum.twos.doubled()}, sum, {sum.ones >> 1, sum.twos >> 1},
                            cells);
    };
    // Each vector is one long chain of gates, so two go together.
    for (int row = overrun; row < end; row += 2 * laneCount) {
        const Word first = stepped(row);
        const Word second = stepped(row + laneCount);
        first.store(next + row);
        second.store(next + row + laneCount);
    }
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
HWY_INLINE void copyBack(Batch& batch, const Window& window, const Pass& pass,
                         const std::array<const RowBits*, 3>& tapes) {
    const RowBits* stored = window.tile->rows(after(pass.from, 1)) + window.firstRow;
    RowBits* lastRows = window.future->rows(after(pass.from, pass.depth)) + window.firstRow;
    RowBits* previousRows = window.future->rows(after(pass.from, pass.depth - 1)) + window.firstRow;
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
    RowBits columns = 0;
    for (const RowBits lane : lanes) columns |= lane;
    batch.changes.push_back({window.tile, rows << window.firstRow, columns});
}

auto blankTape() {
    // A half tile's windows are more than two halos apart, so together they are no longer than a single one.
    constexpr std::size_t rows = sparse::tilesPerBatch * 2 * (side + 2 * sparse::deepest) + 4 * overrun;
    auto tape = hwy::AllocateAligned<RowBits>(rows);
    if (!tape) throw std::bad_alloc();
    std::fill_n(tape.get(), rows, 0);
    return tape;
}

template <bool IsConway>
HWY_NOINLINE void stepWindows(Batch& batch, const Pass& pass, int end) {
    // Three, so that the last three generations are all there at the end.
    thread_local const std::array tapes{blankTape(), blankTape(), blankTape()};
    const auto tapeOf = [&](int generation) { return tapes[(generation + 3) % 3].get(); };

    for (const Window& window : batch.windows) copyOut(window, pass, tapeOf(0));
    Circuit<IsConway> circuit(pass.rule);
    for (int generation = 0; generation < pass.depth; ++generation)
        stepTape(circuit, tapeOf(generation), tapeOf(generation + 1), end);

    batch.changes.clear();
    // Copies, so that the compiler knows that the stores leave them alone.
    for (const Window window : batch.windows)
        copyBack(batch, window, pass, {tapeOf(pass.depth), tapeOf(pass.depth - 1), tapeOf(pass.depth - 2)});
}

}  // namespace

void stepTiles(Batch& batch, std::span<Tile* const> tiles, const Pass& pass) {
    const int end = plan(batch, tiles, pass.depth);
    (pass.rule.isConway ? stepWindows<true> : stepWindows<false>)(batch, pass, end);
}

void commitTiles(Batch& batch) {
    for (const Window window : batch.windows) {
        Tile& tile = *window.tile;
        for (int index = 0; index < window.rowCount; index += laneCount) {
            const int row = window.firstRow + index;
            for (const sparse::Phase phase : {sparse::Phase::even, sparse::Phase::odd})
                merge(tile.rows(phase) + row, Word::load(window.future->rows(phase) + row),
                      within(window, index));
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

void sparse::stepBatch(Batch& batch, std::span<Tile* const> tiles, const Pass& pass) {
    HWY_DYNAMIC_DISPATCH(stepTiles)(batch, tiles, pass);
}

void sparse::commitBatch(Batch& batch) {
    HWY_DYNAMIC_DISPATCH(commitTiles)(batch);
}

}  // namespace lifescope
#endif
