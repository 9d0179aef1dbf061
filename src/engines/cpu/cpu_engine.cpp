#include "engines/cpu/cpu_engine.hpp"

#include <atomic>
#include <cmath>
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
    // A narrow strip should find some of its lines still cached by the one before it.
    const Coordinate tallest = &track != &worker.front() ? region.height() : 8 * std::max(job.depth, 1);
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

// A pass that is done in one slice cannot be seen half done, so whole rows can be written over their source.
// That saves a third of the traffic with memory. Across twisted sides, though, any row may be another band's
// halo.
bool CpuEngine::canStepInPlace(const Activity::Pass& plan, Rows rows) const {
    const bool inWholeRows =
        plan.depth <= deepestStream && steppers_.size() > 1 && front_.cells.planeBytes() <= widestWindow;
    return inWholeRows && !plan.keepsSource && rows.end - rows.begin == grid().size.height &&
           grid().joinsSidesStraight();
}

void CpuEngine::stepRows(const Pass& pass, Rows rows) {
    const Activity::Pass plan = activity_.pass();
    const Pipeline::Job job{front_.cells, plan.depth, plan.changes != nullptr, &back_.cells};
    const Coordinate columns = front_.cells.planeBytes();
    inPlace_ = canStepInPlace(plan, rows);

    // In place, the rows that other bands read go by way of the back grid.
    std::mutex mutex;
    std::vector<Rows> rims;
    const auto isRim = [&](Rows done, Rows band) {
        if (done.begin != band.begin * tileSize.height &&
            done.end + plan.depth < std::min(band.end * tileSize.height, pass.rows))
            return false;
        const std::lock_guard lock(mutex);
        rims.push_back(done);
        return true;
    };
    const auto stepBand = [&](Rows band, Worker& worker) {
        const auto take = [&](Strip strip, const Pipeline::Batch& batch) {
            const Coordinate top = strip[0].tiles.top * tileSize.height + batch.top;
            const bool overwrites = inPlace_ && !isRim({top, top + batch.latest.count}, band);
            storeRows(batch.latest, strip, batch.top, overwrites ? front_.cells : back_.cells);
            if (plan.changes != nullptr) noteChanges(strip, batch, *plan.changes);
        };
        sweep(worker, {0, band.begin, columns, band.end}, plan.share < 1 ? &plan.tiles : nullptr, job, take);
    };
    const double cellsPerRow =
        pass.share.value_or(1) * static_cast<double>(columns * tileSize.area() * plan.depth);
    inBands({rows.begin / tileSize.height, divideUp(rows.end, tileSize.height)}, std::llround(cellsPerRow),
            Coordinate{4} * plan.depth, stepBand);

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
