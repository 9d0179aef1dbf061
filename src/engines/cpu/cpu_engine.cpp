#include "engines/cpu/cpu_engine.hpp"

#include <atomic>
#include <cstring>

#include "core/memory.hpp"
#include "engines/cpu/row_scans.hpp"
#include "engines/simd/instruction_set.hpp"

namespace lifescope {
namespace {

Size checkedSize(Size wanted, ThreadCount threads) {
    requireRoom(wanted, "the cpu engine", "memory", [&, room = usableMemory()](Size size) {
        const std::uint64_t sheet = BitGrid::bytesFor(size).count + SquareCounts::bytesFor(size).count;
        return Bytes{2 * sheet + threads.count * Pipeline::bytesFor(size).count} <= room;
    });
    return wanted;
}

}  // namespace

CpuEngine::CpuEngine(const Grid& grid, const Rule& rule, ThreadCount threads)
    : DenseEngine(grid, rule), workers_(threads), front_(checkedSize(grid.size, threads)), back_(grid.size) {
    for (int worker = 0; worker < threads.count; ++worker) pipelines_.emplace_back(grid);
}

std::string CpuEngine::device() const {
    return describeProcessor(workers_.count());
}

void CpuEngine::inBands(Rows rows, Coordinate cellsPerRow, Coordinate fewestRows,
                        const std::function<void(Rows, int)>& task) {
    // About 30 microseconds' work, which is what it can take to wake a thread.
    constexpr Coordinate fewestCells = Coordinate{1} << 22;
    const Coordinate count = rows.end - rows.begin;
    const Coordinate threads = workers_.count();
    const Coordinate worthwhile = count / divideUp(fewestCells, cellsPerRow);
    // Several bands a thread even out threads that run at different speeds, if the bands are tall enough.
    const Coordinate rounds = threads == 1 ? 1 : std::clamp<Coordinate>(count / fewestRows / threads, 1, 8);
    const Coordinate bands = std::clamp<Coordinate>(worthwhile, 1, threads * rounds);
    workers_.run(bands, [&](Coordinate band, int worker) {
        task({rows.begin + count * band / bands, rows.begin + count * (band + 1) / bands}, worker);
    });
}

DenseEngine::Pass CpuEngine::beginPass(Generations wanted) {
    // A band steps about `depth` rows of halo besides its own, so short bands want shallow passes.
    const Coordinate height = grid().size.height;
    const Coordinate depth = std::clamp<Coordinate>(height / 32, 4, Pipeline::deepest);
    return {std::min(wanted, Generations{static_cast<std::uint64_t>(depth)}), height, 1};
}

void CpuEngine::stepRows(const Pass& pass, Rows rows) {
    const auto depth = static_cast<int>(pass.depth.count);
    const RuleTerms terms(rule());
    // A pass that is done in one slice cannot be seen half done, so it writes over its source. That saves a
    // third of the traffic with memory, as the rows are still in the cache.
    inPlace_ = rows.begin == 0 && rows.end == pass.rows;
    Sheet& next = inPlace_ ? front_ : back_;
    next.counts.forget(rows.begin, rows.end);
    std::vector<std::vector<Pipeline::Band>> bandsOf(workers_.count());
    inBands(rows, grid().size.width * depth, Coordinate{64} * depth, [&](Rows part, int worker) {
        const Pipeline::Band band{part.begin, part.end, depth, back_.cells, next.cells};
        // Rows of squares that touch the band's rim are left until they are asked for.
        Coordinate uncounted = divideUp(part.begin + depth, SquareCounts::scale.side());
        pipelines_[worker].run(front_.cells, terms, band, [&](Coordinate end) {
            for (;
                 watched_ && (uncounted + 1) * SquareCounts::scale.side() <= std::min(end, part.end - depth);
                 ++uncounted)
                next.counts.count(next.cells, uncounted);
        });
        bandsOf[worker].push_back(band);
    });
    if (!inPlace_) return;
    for (const auto& bands : bandsOf)
        for (const Pipeline::Band& band : bands)
            for (Coordinate y = band.begin; y < band.end; ++y)
                if (band.onRim(y))
                    std::copy_n(back_.cells.row(y), back_.cells.layout().rowWords, front_.cells.row(y));
}

void CpuEngine::endPass(const Pass& /*pass*/) {
    if (!inPlace_) std::swap(front_, back_);
    watched_ = false;
}

void CpuEngine::fill(const Soup& soup) {
    if (soup.odds() == 0) {
        front_ = Sheet(grid().size);
        return;
    }
    front_.counts.forget(0, grid().size.height);
    inBands({0, front_.cells.height()}, 4 * grid().size.width, 1, [&](Rows band, int /*worker*/) {
        for (Coordinate y = band.begin; y < band.end; ++y) seedRow(front_.cells, y, soup);
    });
}

Population CpuEngine::population() {
    constexpr Coordinate side = SquareCounts::scale.side();
    const Size size = grid().size;
    std::atomic<std::uint64_t> total = 0;
    inBands({0, divideUp(size.height, side)}, size.width * side, 1, [&](Rows band, int /*worker*/) {
        std::uint64_t sum = 0;
        for (Coordinate row = band.begin; row < band.end; ++row) {
            const auto known = front_.counts.population(row);
            sum +=
                known ? *known : countRows(front_.cells, row * side, std::min((row + 1) * side, size.height));
        }
        total += sum;
    });
    return total.load();
}

std::uint64_t CpuEngine::fingerprint() {
    std::atomic<std::uint64_t> sum = 0;
    inBands({0, grid().size.height}, grid().size.width, 1,
            [&](Rows band, int /*worker*/) { sum += hashRows(front_.cells, band.begin, band.end); });
    return sum;
}

void CpuEngine::releaseScratch() {
    dropPass();
    back_ = Sheet(grid().size);
}

void CpuEngine::reduce(const DensityPatch& patch, DensityImage& image) {
    const bool far = patch.scale.level >= SquareCounts::scale.level;
    watched_ = true;
    // Writing a square costs as much as reading 32 cells.
    const Coordinate cellsPerRow = patch.squares.width() * (patch.scale.square().area() + 32);
    inBands({0, patch.squares.height()}, cellsPerRow, 1, [&](Rows band, int /*worker*/) {
        for (Coordinate row = band.begin; row < band.end; ++row) {
            const Point first = patch.squares.corner() + Point{0, row};
            if (far)
                front_.counts.reduceRow(front_.cells, patch.scale, first, image.row(patch, row));
            else
                reduceRow(front_.cells, patch.scale, first, image.row(patch, row));
        }
    });
}

void CpuEngine::forEachPlane(const Rect& region, auto visit) {
    std::size_t index = 0;
    for (Coordinate y = region.top; y < std::min(region.bottom, front_.cells.height()); ++y) {
        for (Coordinate block = region.left; block < region.right; ++block, ++index) {
            for (int plane = 0; plane < planesPerBlock; ++plane) {
                auto* bytes = reinterpret_cast<std::byte*>(front_.cells.row(y) +
                                                           front_.cells.layout().planeStart[plane]);
                visit(index, plane, bytes + block * sizeof(Block::value_type));
            }
        }
    }
}

void CpuEngine::download(const Rect& region, std::span<Block> blocks) {
    forEachPlane(region, [&](std::size_t index, int plane, const std::byte* bytes) {
        std::memcpy(&blocks[index][plane], bytes, sizeof(Block::value_type));
    });
}

void CpuEngine::upload(const Rect& region, std::span<const Block> blocks) {
    front_.counts.forget(region.top, std::min(region.bottom, grid().size.height));
    forEachPlane(region, [&](std::size_t index, int plane, std::byte* bytes) {
        std::memcpy(bytes, &blocks[index][plane], sizeof(Block::value_type));
    });
}

}  // namespace lifescope
