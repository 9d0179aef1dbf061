#include "engines/cpu/cpu_engine.hpp"

#include <atomic>
#include <cstring>
#include <mutex>

#include "core/memory.hpp"
#include "engines/cpu/row_scans.hpp"
#include "engines/cpu/strip_loader.hpp"
#include "engines/simd/instruction_set.hpp"

namespace lifescope {
namespace {

using namespace cpu;

/// A pass that is no deeper waits on memory, which is fastest in whole rows. So it takes wide strips.
constexpr int deepestStream = 8;
constexpr Coordinate widestWindow = 8 * StripLayout::mostPlaneWords - 2;

Size checkedSize(Size wanted, int digits) {
    requireRoom(wanted, "the cpu engine", "memory", [&, room = usableMemory()](Size size) {
        const std::uint64_t copy = BitGrid::bytesFor(size, digits).count +
                                   SquareCounts::bytesFor(size).count + TileSet::bytesFor(size).count;
        return Bytes{2 * copy + Activity::bytesFor(size).count} <= room;
    });
    return wanted;
}

/// Adds the windows' tiles that differ from two generations before.
void noteChanges(Strip strip, const Pipeline::Batch& batch, TileSet& changes) {
    for (Coordinate top = 0; top < batch.latest.count; top += tileSize.height) {
        const ByteFlags flags =
            differingBytes(batch.latest.part(top, tileSize.height), batch.earlier.part(top, tileSize.height));
        const Coordinate row = (batch.top + top) / tileSize.height;
        for (const auto& [tiles, place] : strip) {
            // As many as a word has left, from any bit of a byte.
            constexpr Coordinate atOnce = 56;
            for (Coordinate column = 0; column < tiles.width() && row < tiles.height(); column += atOnce) {
                std::uint64_t bits = 0;
                std::memcpy(&bits, &flags[(place + column) / 8], sizeof bits);
                changes.add(tiles.corner() + Point{column, row},
                            bits >> (place + column) % 8 & lowBits(std::min(atOnce, tiles.width() - column)));
            }
        }
    }
}

}  // namespace

CpuEngine::CpuEngine(const Grid& grid, const Rule& rule, ThreadCount threads)
    : DenseEngine(grid, rule),
      threads_(threads),
      front_{{checkedSize(grid.size, rule.digits()), rule.digits()}, {grid.size, rule}},
      back_{{grid.size, rule.digits()}, {grid.size, rule}},
      activity_(grid, rule),
      workers_(threads.count) {
    const auto addTrack = [&](Coordinate planeWords) {
        const StripLayout layout{planeWords, rule.digits(), planeWords > narrowWords()};
        const RowStepper& stepper = steppers_.emplace_back(rule, layout, Pipeline::batchRowsFor(layout));
        for (Worker& worker : workers_) worker.push_back({StripPlan(layout), {grid, stepper}});
    };
    addTrack(narrowWords());
    const Coordinate columns = front_.cells.planeBytes();
    const Coordinate words = divideUp(divideUp(columns, divideUp(columns, widestWindow)) + 2, 8);
    if (words > 2 * narrowWords()) addTrack(roundUp(words, narrowWords()));
}

std::string CpuEngine::device() const {
    return describeProcessor(threads_.count());
}

void CpuEngine::inBands(Rows rows, Coordinate cellsPerRow, Coordinate fewestRows,
                        const std::function<void(Rows, Worker&)>& task) {
    // About 20 microseconds' work, which is what it can take to wake a thread.
    constexpr Coordinate fewestCells = Coordinate{1} << 22;
    const Coordinate count = rows.end - rows.begin;
    const Coordinate threads = threads_.count();
    const Coordinate worthwhile = count / divideUp(fewestCells, cellsPerRow);
    // Several bands a thread even out threads that run at different speeds, if the bands are tall enough.
    const Coordinate rounds = threads == 1 ? 1 : std::clamp<Coordinate>(count / fewestRows / threads, 1, 8);
    const Coordinate bands = std::clamp<Coordinate>(worthwhile, 1, threads * rounds);
    threads_.run(bands, [&](Coordinate band, int thread) {
        task({rows.begin + count * band / bands, rows.begin + count * (band + 1) / bands}, workers_[thread]);
    });
}

void CpuEngine::sweep(Worker& worker, const Rect& region, const TileSet* tiles, const Pipeline::Job& job,
                      const std::function<void(Strip, const Pipeline::Batch&)>& take) {
    const bool streams =
        job.depth <= deepestStream && tiles == nullptr && region.width() == job.source.planeBytes();
    Track& track = streams ? worker.back() : worker.front();
    // Otherwise a strip should find some of its lines still cached by the one before it.
    const Coordinate tallest = streams ? region.height() : 8 * std::max(job.depth, 1);
    for (Coordinate top = region.top; top < region.bottom; top += tallest) {
        const Rect part{region.left, top, region.right, std::min(top + tallest, region.bottom)};
        for (const Strip strip : track.plan.cover(part, tiles, job.depth))
            track.pipeline.run(job, strip, [&](const Pipeline::Batch& batch) { take(strip, batch); });
    }
}

DenseEngine::Pass CpuEngine::beginPass(Generations wanted) {
    if (keptAwake()) activity_.noteEdit(Rect::at({}, grid().size));
    const Activity::Pass pass = activity_.beginPass(wanted);
    back_.counts.unknown().add(pass.tiles);
    // Small windows cost several times what their cells do.
    return {{static_cast<std::uint64_t>(pass.depth)},
            grid().size.height,
            tileSize.height,
            std::min(3 * pass.share + 0.002, 1.0)};
}

void CpuEngine::stepRows(const Pass& pass, Rows rows) {
    const Activity::Pass plan = activity_.pass();
    const Coordinate columns = plan.tiles.bounds().width();
    const auto cellsPerRow =
        static_cast<Coordinate>(*pass.share * static_cast<double>(columns * tileSize.area() * plan.depth));
    const Pipeline::Job job{front_.cells, plan.depth, plan.changes != nullptr, &back_.cells};
    // A pass that is done in one slice cannot be seen half done, so whole rows can be written over their
    // source, which saves a third of the traffic with memory. Across twisted sides, though, any row may be a
    // halo.
    inPlace_ = !plan.keepsSource && plan.depth <= deepestStream && workers_[0].size() > 1 &&
               columns <= widestWindow && rows.begin == 0 && rows.end == pass.rows &&
               grid().joinsSidesStraight();
    std::mutex mutex;
    std::vector<Rows> rims;
    inBands({rows.begin / tileSize.height, divideUp(rows.end, tileSize.height)}, cellsPerRow + 1,
            Coordinate{4} * plan.depth, [&](Rows band, Worker& worker) {
                const Rows own{band.begin * tileSize.height, std::min(band.end * tileSize.height, pass.rows)};
                sweep(worker, {0, band.begin, columns, band.end}, plan.share < 1 ? &plan.tiles : nullptr, job,
                      [&](Strip strip, const Pipeline::Batch& batch) {
                          const Coordinate top = strip[0].tiles.top * tileSize.height + batch.top;
                          const Rows done{top, top + batch.latest.count};
                          const bool isHalo = done.begin == own.begin || done.end + plan.depth > own.end;
                          storeRows(batch.latest, strip, batch.top,
                                    inPlace_ && !isHalo ? front_.cells : back_.cells);
                          if (plan.changes != nullptr) noteChanges(strip, batch, *plan.changes);
                          if (!inPlace_ || !isHalo) return;
                          const std::lock_guard lock(mutex);
                          rims.push_back(done);
                      });
            });
    for (const Rows rim : rims)
        for (int digit = 0; digit < rule().digits(); ++digit)
            std::copy(back_.cells.row(rim.begin, digit), back_.cells.row(rim.end, digit),
                      front_.cells.row(rim.begin, digit));
}

void CpuEngine::endPass(const Pass& /*pass*/) {
    activity_.endPass();
    lookedAhead_ = false;
    if (!inPlace_) return std::swap(front_, back_);
    activity_.noteBackLost();
    noteEdit(Rect::at({}, grid().size));
}

void CpuEngine::noteEdit(const Rect& cells) {
    activity_.noteEdit(cells);
    front_.counts.unknown().add(cells.coarsened(tileSize));
    lookedAhead_ = false;
}

void CpuEngine::fill(const Soup& soup) {
    const Size size = grid().size;
    noteEdit(Rect::at({}, size));
    activity_.lookAtOnce();
    // A soup has only the first digit.
    if (soup.odds() == 0 || rule().digits() > 1) front_.cells = BitGrid(size, rule().digits());
    if (soup.odds() == 0) return;
    const auto shaped = soup.shaped() ? std::optional<ShapedSoup>(std::in_place, soup, size) : std::nullopt;
    inBands({0, size.height}, (shaped ? 128 : 4) * size.width, 1, [&](Rows band, Worker& /*worker*/) {
        shaped ? seedShapedRows(front_.cells, band.begin, band.end, *shaped)
               : seedRows(front_.cells, band.begin, band.end, soup);
    });
}

std::uint64_t CpuEngine::sumOverRows(const std::function<std::uint64_t(Rows)>& measure) {
    const Size size = grid().size;
    std::atomic<std::uint64_t> total = 0;
    inBands(
        {0, divideUp(size.height, tileSize.height)}, size.width * tileSize.height, 1,
        [&](Rows band, Worker& /*worker*/) {
            std::uint64_t sum = 0;
            for (Coordinate row = band.begin; row < band.end; ++row)
                sum += measure({row * tileSize.height, std::min((row + 1) * tileSize.height, size.height)});
            total += sum;
        });
    return total;
}

Population CpuEngine::population() {
    return sumOverRows([&](Rows rows) {
        const auto known = front_.counts.population(rows.begin / tileSize.height);
        return known ? *known : countRows(front_.cells, rows.begin, rows.end);
    });
}

std::uint64_t CpuEngine::fingerprint() {
    return sumOverRows([&](Rows rows) { return hashRows(front_.cells, rows.begin, rows.end); });
}

void CpuEngine::releaseScratch() {
    dropPass();
    back_ = {{grid().size, rule().digits()}, {grid().size, rule()}};
    activity_.noteBackLost();
}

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

void CpuEngine::forEachPlane(const Rect& region, auto visit) {
    BitGrid& cells = front_.cells;
    constexpr Coordinate blockBytes = sizeof(Block::value_type);
    const Coordinate planeBytes = cells.planeBytes();
    const int digits = cells.digits();
    for (Coordinate y = region.top; y < std::min(region.bottom, grid().size.height); ++y) {
        for (int digit = 0; digit < digits; ++digit) {
            std::uint8_t* const row = cells.row(y, digit);
            std::size_t index = (y - region.top) * region.width() * digits + digit;
            for (Coordinate byte = region.left * blockBytes; byte < region.right * blockBytes;
                 byte += blockBytes, index += digits) {
                for (int plane = 0; plane < planesPerBlock; ++plane) {
                    // Apart, so that the usual case has a constant length.
                    if (std::uint8_t* bytes = row + plane * planeBytes + byte;
                        byte + blockBytes <= planeBytes)
                        visit(index, plane, std::span(bytes, blockBytes));
                    else
                        visit(index, plane, std::span(bytes, planeBytes - byte));
                }
            }
        }
    }
}

void CpuEngine::download(const Rect& region, std::span<Block> blocks) {
    forEachPlane(region, [&](std::size_t index, int plane, std::span<std::uint8_t> bytes) {
        std::memcpy(&blocks[index][plane], bytes.data(), bytes.size());
    });
}

void CpuEngine::upload(const Rect& region, std::span<const Block> blocks) {
    noteEdit(region.refined({cellsPerBlock, 1}).intersected(Rect::at({}, grid().size)));
    forEachPlane(region, [&](std::size_t index, int plane, std::span<std::uint8_t> bytes) {
        std::memcpy(bytes.data(), &blocks[index][plane], bytes.size());
    });
}

}  // namespace lifescope
