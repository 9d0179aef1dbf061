#include "engines/sparse/sparse_engine.hpp"

#include <utility>

#include "core/memory.hpp"
#include "core/refusal.hpp"
#include "core/text.hpp"
#include "core/transform.hpp"
#include "engines/patch_sowing.hpp"
#include "engines/simd/instruction_set.hpp"

namespace lifescope {
namespace {

using sparse::side;
using sparse::tilesPerBatch;

/// Deeper passes share out the cost of copying, but wake and step wider margins.
constexpr int bestDepth = 8;
constexpr int depthForLongCircuits = 4;
static_assert(bestDepth <= sparse::deepest);
/// With fewer, waking threads costs more than it saves.
constexpr Coordinate fewestSharedBatches = 8;

/// The cells within `depth` of the given ones along one axis: in the tile before, this one and the next.
[[gnu::always_inline]] inline std::array<RowBits, 3> spread(RowBits cells, int depth) {
    // Only the cell nearest each edge matters beyond it.
    const RowBits before = ~lowBits(side - depth + std::countr_zero(cells));
    const RowBits next = lowBits(depth - std::countl_zero(cells));
    // A run of 2r + 1 cells moved by up to 2r + 1 each way leaves no gap; but at the word's ends only r + 1
    // of it are left, so each step is held to that.
    for (int reach = 0; reach < depth;) {
        const int step = std::min(reach + 1, depth - reach);
        cells |= cells << step | cells >> step;
        reach += step;
    }
    return {before, cells, next};
}

/// The rows and the columns that a rectangle has of a tile.
std::array<RowBits, 2> masksOf(const Rect& cells, Pattern::TileIndex index) {
    const Rect within = cells.moved(-index.bounds().corner());
    return {bitsBetween(within.top, within.bottom), bitsBetween(within.left, within.right)};
}

/// How many 64x64 squares have any of the cells, and meet a condition.
double placesOf(const Pattern& cells, auto condition) {
    double count = 0;
    std::optional<Pattern::TileIndex> last;
    for (const auto& [index, tile] : cells.tiles())
        if (const Pattern::TileIndex place{index.y, index.x};
            std::exchange(last, place) != place && condition(place))
            ++count;
    return count;
}

constexpr Rect everywhere = Grid{}.bounds();

}  // namespace

SparseEngine::SparseEngine(const Grid& grid, const Rule& rule, ThreadCount threads, Bytes memoryLimit)
    : Engine(grid, rule),
      workers_(threads),
      memoryLimit_(memoryLimit),
      tiles_(rule.digits()),
      setting_(grid, rule, tiles_) {}

std::string SparseEngine::device() const {
    return describeProcessor(workers_.count());
}

Bytes SparseEngine::memory() const {
    return {tiles_.size() * tiles_.bytesPerTile().count +
            batches_.size() * tilesPerBatch * bytesPerWokenTile().count};
}

// With the records of its windows and changes.
Bytes SparseEngine::bytesPerWokenTile() const {
    return {tiles_.digits() * sizeof(sparse::Cells) + 256};
}

bool SparseEngine::hasRoomForTiles(double tiles, double wokenTiles) const {
    // To be saved, the tiles are read into a Pattern, which takes the place of the room to step them.
    const double beside = std::max(wokenTiles * bytesPerWokenTile().count,
                                   tiles * tiles_.digits() * Pattern::bytesPerTile.count);
    return tiles * tiles_.bytesPerTile().count + beside <= static_cast<double>(memoryLimit_.count);
}

void SparseEngine::requireRoomForTiles(double tiles, double wokenTiles) const {
    if (!hasRoomForTiles(tiles, wokenTiles)) refuseForMemory(memoryLimit_);
}

Seconds SparseEngine::work(const BigInteger& wanted, Seconds budget, BigInteger& done) {
    const Stopwatch watch;
    Generations stepped;
    const Generations all{wanted.nearest<std::uint64_t>()};
    for (std::size_t workSinceClock = 0; stepped < all;) {
        if (!pass_ && changes_.empty() && edits_.empty()) {
            // Everything has period 2, for ever.
            phase_ = (generation() + wanted).parity();
            done = wanted;
            return watch.elapsed();
        }
        bool ready = false;
        try {
            ready = workOnPass(all - stepped);
        } catch (...) {
            releaseScratch();
            done = stepped.count;
            throw;
        }
        workSinceClock += woken_.size();
        if (ready) {
            stepped.count += pass_->depth;
            commitPass();
        }
        // A lone glider's pass is quicker than reading the clock.
        if (workSinceClock < 256) continue;
        workSinceClock = 0;
        if (watch.elapsed() >= budget) break;
    }
    done = stepped.count;
    return watch.elapsed();
}

bool SparseEngine::workOnPass(Generations wanted) {
    if (!pass_ || static_cast<std::uint64_t>(pass_->depth) > wanted.count)
        beginPass(static_cast<int>(std::min<std::uint64_t>(
            wanted.count, setting_.steppers.from(phase_).isCheap() ? bestDepth : depthForLongCircuits)));
    if (!stepSomeBatches()) return false;
    // So that committing needs no memory, and cannot fail half way.
    std::size_t changes = edits_.size();
    for (const sparse::Batch& batch : std::span(batches_).first(batchesDone_))
        changes += batch.changes.size();
    for (auto* list : {&changes_, &edits_})
        if (list->capacity() < changes && (list == &changes_ || pass_->depth == 1))
            list->reserve(2 * changes);
    return true;
}

void SparseEngine::releaseScratch() {
    pass_.reset();
    batches_ = std::vector<sparse::Batch>();
    for (Tile* tile : woken_) {
        tile->wokenColumns = 0;
        tile->wokenRows = {};
    }
    woken_.clear();
    for (Tile* tile : made_)
        if (!tile->edit) tiles_.erase(*tile);
    made_.clear();
}

void SparseEngine::beginPass(int depth) {
    pass_.reset();
    for (const auto* changes : {&changes_, &edits_})
        for (const sparse::Change& change : *changes) wake(change, depth);
    freeIdleTiles();
    requireRoomForTiles(static_cast<double>(tiles_.size()), static_cast<double>(woken_.size()));
    const std::size_t batches = divideUp(std::ssize(woken_), tilesPerBatch);
    if (batches > batches_.size() || 2 * batches + 16 < batches_.size()) batches_.resize(batches);
    batchesDone_ = 0;
    pass_ = {&setting_, phase_, depth};
}

void SparseEngine::forEachReached(const sparse::Change& change, int depth, auto visit) const {
    const Pattern::TileIndex home = change.tile->index;
    if (grid().topology != Topology::infinite) {
        Rect reach = Silhouette(change.rows, change.columns)
                         .bounds()
                         .moved(home.bounds().corner())
                         .widened({depth, depth});
        if (!setting_.inside.contains(reach)) {
            const Size most = grid().wraps() ? grid().bounds().size() : reach.size();
            reach = Rect::at(reach.corner() + grid().anchor(),
                             {std::min(reach.width(), most.width), std::min(reach.height(), most.height)});
            for (const Grid::Piece& piece : grid().piecesOf(reach)) {
                const Rect cells = piece.cells.moved(-grid().anchor());
                const Rect indices = cells.coarsened(Pattern::tileSize);
                for (Coordinate y = indices.top; y < indices.bottom; ++y) {
                    for (Coordinate x = indices.left; x < indices.right; ++x) {
                        const auto [rows, columns] = masksOf(cells, {y, x});
                        visit(Point{x - home.x, y - home.y}, rows, columns);
                    }
                }
            }
            return;
        }
    }
    // With the usual depth as a constant, spreading is a dozen instructions.
    const auto rows = depth == bestDepth ? spread(change.rows, bestDepth) : spread(change.rows, depth);
    const auto columns =
        depth == bestDepth ? spread(change.columns, bestDepth) : spread(change.columns, depth);
    for (int down = rows[0] != 0 ? -1 : 0; down <= (rows[2] != 0 ? 1 : 0); ++down)
        for (int right = columns[0] != 0 ? -1 : 0; right <= (columns[2] != 0 ? 1 : 0); ++right)
            visit(Point{right, down}, rows[down + 1], columns[right + 1]);
}

void SparseEngine::wake(const sparse::Change& change, int depth) {
    forEachReached(change, depth, [&](Point place, RowBits rows, RowBits columns) {
        const Pattern::TileIndex index{change.tile->index.y + place.y, change.tile->index.x + place.x};
        Tile* found = Rect{-1, -1, 2, 2}.contains(place)
                          ? tiles_.findNeighbour(*change.tile, place.x, place.y)
                          : tiles_.find(index);
        Tile& tile = found != nullptr ? *found : makeToWake(index);
        if (tile.wokenColumns == 0) woken_.push_back(&tile);
        tile.wokenColumns |= columns;
        tile.wokenRows[0] |= (columns & lowBits(side / 2)) != 0 ? rows : 0;
        tile.wokenRows[1] |= columns >> side / 2 != 0 ? rows : 0;
    });
}

SparseEngine::Tile& SparseEngine::makeToWake(Pattern::TileIndex index) {
    // Scattered objects may wake nine times as many tiles as they have, so the limit cannot wait for the end.
    requireRoomForTiles(static_cast<double>(tiles_.size() + 1), static_cast<double>(woken_.size()));
    Tile& tile = tiles_.obtain(index);
    made_.push_back(&tile);
    return tile;
}

void SparseEngine::freeIdleTiles() {
    const auto isEmpty = [](const sparse::Cells& cells) { return cells == sparse::Cells{}; };
    for (Tile* tile : stepped_)
        if (tile->wokenColumns == 0 && isEmpty(*tile) && std::ranges::all_of(tile->otherDigits, isEmpty))
            tiles_.erase(*tile);
    stepped_.clear();
}

void SparseEngine::runBatches(Coordinate begin, Coordinate end, const std::function<void(Coordinate)>& task) {
    const Coordinate tasks =
        std::min<Coordinate>(2 * (end - begin) / fewestSharedBatches, Coordinate{4} * workers_.count());
    if (tasks <= 1) {
        for (Coordinate batch = begin; batch < end; ++batch) task(batch);
        return;
    }
    workers_.run(tasks, [&](Coordinate share, int /*worker*/) {
        const auto startOf = [&](Coordinate index) { return begin + (end - begin) * index / tasks; };
        for (Coordinate batch = startOf(share); batch < startOf(share + 1); ++batch) task(batch);
    });
}

bool SparseEngine::stepSomeBatches() {
    // A few milliseconds' worth.
    const Coordinate slice = Coordinate{256} * workers_.count();
    const Coordinate all = divideUp(std::ssize(woken_), tilesPerBatch);
    const Coordinate end = std::min(all, batchesDone_ + slice);
    runBatches(batchesDone_, end, [this](Coordinate batch) {
        const auto rest = std::span(woken_).subspan(batch * tilesPerBatch);
        sparse::stepBatch(batches_[batch],
                          rest.first(std::min<std::ptrdiff_t>(tilesPerBatch, std::ssize(rest))), *pass_);
    });
    batchesDone_ = end;
    return end == all;
}

void SparseEngine::commitPass() {
    runBatches(0, batchesDone_, [this](Coordinate batch) { sparse::commitBatch(batches_[batch]); });
    // An edited generation did not come from the one before it. So after a single step, a match with that
    // earlier one proves nothing, and the edits must be stepped once more.
    changes_.clear();
    for (const sparse::Change& edit : edits_) edit.tile->edit.reset();
    if (pass_->depth == 1) changes_.swap(edits_);
    edits_.clear();
    for (const sparse::Batch& batch : std::span(batches_).first(batchesDone_))
        changes_.insert(changes_.end(), batch.changes.begin(), batch.changes.end());
    stepped_.swap(woken_);
    made_.clear();
    phase_ = after(phase_, pass_->depth);
    pass_.reset();
}

void SparseEngine::noteEdit(Tile& tile, const Pattern::Tile& cells) {
    pass_.reset();
    tile.populations = {};
    if (!tile.edit) {
        edits_.push_back({&tile, 0, 0});
        tile.edit = edits_.size() - 1;
    }
    sparse::Change& edit = edits_[*tile.edit];
    const Silhouette touched(cells);
    edit.rows |= touched.rows;
    edit.columns |= touched.columns;
}

void SparseEngine::clear() {
    pass_.reset();
    changes_.clear();
    edits_.clear();
    woken_.clear();
    made_.clear();
    stepped_.clear();
    batches_.clear();
    tiles_.clear();
    phase_ = generation().parity();
}

void SparseEngine::requireRoomFor(const Cells& cells) const {
    if (const Tree* tree = cells.tree()) {
        cells.requireExpandsWithin(memoryLimit_);
        return requireRoomForTiles(tree->tileCount().toDouble(), 0);
    }
    if (cells.soup() == nullptr)
        return requireRoomForTiles(placesOf(*cells.expanded(), [](auto) { return true; }), 0);
    const double tiles = cells.bounds().coarsened(Pattern::tileSize).size().area().toDouble();
    requireRoomForTiles(tiles, tiles);
}

// Nothing is known to be still at first, so every tile is woken, and at worst all its neighbours.
bool SparseEngine::couldStepFrom(const Cells& cells) const {
    const auto pattern = cells.expanded();
    if (const double most = 9.0 * static_cast<double>(pattern->tiles().size()); hasRoomForTiles(most, most))
        return true;
    std::vector<Pattern::TileIndex> woken;
    for (const auto& [index, tile] : pattern->tiles())
        for (const Coordinate down : {-1, 0, 1})
            for (const Coordinate right : {-1, 0, 1}) woken.push_back({index.y + down, index.x + right});
    std::ranges::sort(woken);
    const auto count = static_cast<double>(std::unique(woken.begin(), woken.end()) - woken.begin());
    return hasRoomForTiles(count, count);
}

void SparseEngine::seed(const Soup& soup, Size patch) {
    requireRoomFor(SoupPatch{soup, patch});
    clear();
    apply(sown({soup, patch}, {workers_.count()}), Ink::live);
}

void SparseEngine::paint(const Pattern& cells, Ink ink) {
    const Pattern moved = grid().anchor() != Point{} ? translated(cells, -grid().anchor()) : Pattern();
    const Pattern& held = grid().anchor() != Point{} ? moved : cells;
    if (ink == Ink::live) {
        const double missing = placesOf(held, [&](Pattern::TileIndex place) { return !tiles_.find(place); });
        requireRoomForTiles(static_cast<double>(tiles_.size()) + missing, 0);
    }
    for (const auto& [index, stencil] : held.tiles()) {
        Tile* tile = ink == Ink::live ? &tiles_.obtain({index.y, index.x}) : tiles_.find({index.y, index.x});
        if (tile == nullptr) continue;
        RowBits* rows = tile->digit(index.digit).rows(phase_);
        for (int row = 0; row < side; ++row)
            rows[row] = ink == Ink::live ? rows[row] | stencil[row] : rows[row] & ~stencil[row];
        noteEdit(*tile, stencil);
    }
}

Pattern SparseEngine::read(const Rect& region) {
    Pattern cells;
    const Rect held = region.moved(-grid().anchor());
    tiles_.forEachIn(held, [&](const Tile& tile) {
        for (int digit = 0; digit < tile.digits(); ++digit) {
            Pattern::Tile bits;
            std::copy_n(tile.digit(digit).rows(phase_), side, bits.begin());
            cells.add({tile.index.y, tile.index.x, digit}, cropped(bits, tile.index, held));
        }
    });
    if (grid().anchor() != Point{}) return translated(cells, grid().anchor());
    return cells;
}

Population SparseEngine::population() {
    std::uint64_t count = 0;
    tiles_.forEachIn(everywhere, [&](Tile& tile) { count += sparse::populationOf(tile, phase_); });
    return count;
}

BigRect SparseEngine::extent() {
    Rect all;
    tiles_.forEachIn(everywhere, [&](const Tile& tile) {
        const Rect place = tile.index.bounds();
        if (!all.contains(place))
            all = all.united(Silhouette(tile.occupied(phase_)).bounds().moved(place.corner()));
    });
    return all.empty() ? all : all.moved(grid().anchor());
}

// As in stepping, only what a change can reach in two generations can differ then.
std::vector<sparse::Suspect> SparseEngine::suspectsIn(const Rect& region) const {
    if (rule().states > 2) return {};
    const Rect indices = region.coarsened(Pattern::tileSize);
    std::vector<sparse::Suspect> suspects;
    for (const auto* changes : {&changes_, &edits_}) {
        for (const sparse::Change& change : *changes) {
            const Point home{change.tile->index.x, change.tile->index.y};
            if (!grid().wraps() && !indices.widened({1, 1}).contains(home)) continue;
            forEachReached(change, generationsAhead, [&](Point place, RowBits rows, RowBits columns) {
                if (indices.contains(home + place))
                    suspects.push_back({{home.y + place.y, home.x + place.x}, rows, columns});
            });
        }
    }
    return sparse::mergedByTile(suspects);
}

void SparseEngine::reduce(const DensityPatch& patch, DensityImage& image) {
    sparse::reduceTiles(tiles_, suspectsIn(patch.squares.refined(patch.scale.square())), rule(),
                        {&setting_, phase_, generationsAhead}, patch, image, workers_);
}

}  // namespace lifescope
