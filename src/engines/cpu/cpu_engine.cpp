#include "engines/cpu/cpu_engine.hpp"

#include <atomic>
#include <cstring>

#include "core/memory.hpp"
#include "engines/cpu/row_scans.hpp"
#include "engines/simd/instruction_set.hpp"

namespace lifescope {
namespace {

constexpr Coordinate ringRows = 64;
static_assert(ringRows >= Pipeline::batchRows + SquareCounts::scale.side());

Size checkedSize(Size wanted, int digits, ThreadCount threads) {
    requireRoom(wanted, "the cpu engine", "memory", [&, room = usableMemory()](Size size) {
        const std::uint64_t forWorker =
            Pipeline::bytesFor(size, digits).count + BitGrid::bytesFor({size.width, ringRows}).count;
        return Bytes{2 * BitGrid::bytesFor(size, digits).count + SquareCounts::bytesFor(size).count +
                     threads.count * forWorker} <= room;
    });
    return wanted;
}

}  // namespace

CpuEngine::CpuEngine(const Grid& grid, const Rule& rule, ThreadCount threads)
    : DenseEngine(grid, rule),
      workers_(threads),
      front_(checkedSize(grid.size, rule.digits(), threads), rule.digits()),
      back_(grid.size, rule.digits()),
      counts_(grid.size, rule),
      kernels_(grid, rule) {
    for (int worker = 0; worker < threads.count; ++worker) {
        pipelines_.emplace_back(grid, kernels_);
        rings_.emplace_back(Size{grid.size.width, ringRows});
    }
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
    const Coordinate depth =
        kernels_.allowsDeepHalos ? std::clamp<Coordinate>(height / 32, 4, Pipeline::deepest) : 1;
    return {std::min(wanted, Generations{static_cast<std::uint64_t>(depth)}), height, 1};
}

void CpuEngine::stepRows(const Pass& pass, Rows rows) {
    const auto depth = static_cast<int>(pass.depth.count);
    // A pass that is done in one slice cannot be seen half done, so it writes over its source. That saves a
    // third of the traffic with memory, as the rows are still in the cache. Across twisted sides, though, any
    // row may be another band's halo.
    inPlace_ = rows.begin == 0 && rows.end == pass.rows && grid().joinsSidesStraight();
    BitGrid& next = inPlace_ ? front_ : back_;
    std::vector<std::vector<Pipeline::Band>> bandsOf(workers_.count());
    inBands(rows, grid().size.width * depth, Coordinate{64} * depth, [&](Rows part, int worker) {
        const Pipeline::Band band{part.begin, part.end, depth};
        pipelines_[worker].run(
            front_, band, [&](Coordinate y) { return (band.onRim(y) ? back_ : next).row(y); },
            [](Coordinate) {});
        bandsOf[worker].push_back(band);
    });
    if (!inPlace_) return;
    for (const auto& bands : bandsOf)
        for (const Pipeline::Band& band : bands)
            for (Coordinate y = band.begin; y < band.end; ++y)
                if (band.onRim(y)) std::copy_n(back_.row(y), back_.layout().rowWords, front_.row(y));
}

void CpuEngine::endPass(const Pass& /*pass*/) {
    if (!inPlace_) std::swap(front_, back_);
    counts_.forget(0, grid().size.height);
}

void CpuEngine::fill(const Soup& soup) {
    counts_.forget(0, grid().size.height);
    // A soup has only the first digit.
    if (soup.odds() == 0 || rule().digits() > 1) front_ = BitGrid(grid().size, rule().digits());
    if (soup.odds() == 0) return;
    const auto forEachRow = [&](Coordinate costPerCell, const auto& work) {
        inBands({0, front_.height()}, costPerCell * grid().size.width, 1, [&](Rows band, int /*worker*/) {
            for (Coordinate y = band.begin; y < band.end; ++y) work(y);
        });
    };
    if (!soup.shaped()) return forEachRow(4, [&](Coordinate y) { seedRow(front_, y, soup); });
    const ShapedSoup shaped(soup, grid().size);
    forEachRow(128, [&](Coordinate y) { seedShapedRow(front_, y, shaped); });
}

Population CpuEngine::population() {
    constexpr Coordinate side = SquareCounts::scale.side();
    const Size size = grid().size;
    std::atomic<std::uint64_t> total = 0;
    inBands({0, divideUp(size.height, side)}, size.width * side, 1, [&](Rows band, int /*worker*/) {
        std::uint64_t sum = 0;
        for (Coordinate row = band.begin; row < band.end; ++row) {
            const auto known = counts_.population(row);
            sum += known ? *known : countRows(front_, row * side, std::min((row + 1) * side, size.height));
        }
        total += sum;
    });
    return total.load();
}

std::uint64_t CpuEngine::fingerprint() {
    std::atomic<std::uint64_t> sum = 0;
    inBands({0, grid().size.height}, grid().size.width, 1,
            [&](Rows band, int /*worker*/) { sum += hashRows(front_, band.begin, band.end); });
    return sum;
}

void CpuEngine::releaseScratch() {
    dropPass();
    back_ = BitGrid(grid().size, rule().digits());
}

void CpuEngine::sortCells(Rows rows, Coordinate height, int worker,
                          const std::function<void(Coordinate, const RowBlock&, const RowBlock&)>& visit) {
    BitGrid& ring = rings_[worker];
    const Coordinate end = std::min(rows.end, grid().size.height);
    Coordinate top = rows.begin;
    if (rule().states > 2) {
        for (; top < end; top += height) {
            const Coordinate count = std::min(height, end - top);
            sortStates(rule(), front_.rows(top, count), ring.row(0), ring.row(height));
            visit(top, ring.rows(0, count), ring.rows(height, count));
        }
        return;
    }
    pipelines_[worker].run(
        front_, {rows.begin, end, generationsAhead}, [&](Coordinate y) { return ring.row(y % ringRows); },
        [&](Coordinate written) {
            for (; top < end && std::min(top + height, end) <= written; top += height) {
                const RowBlock live = front_.rows(top, std::min(height, end - top));
                keepDifferences(ring.row(top % ringRows), live);
                visit(top, live, ring.rows(top % ringRows, live.count));
            }
        });
}

void CpuEngine::countSquares(Rows rows, int worker) {
    constexpr Coordinate side = SquareCounts::scale.side();
    rows.end = std::min(rows.end, divideUp(grid().size.height, side));
    for (Coordinate first = rows.begin, end = first; first < rows.end; first = ++end) {
        while (end < rows.end && !counts_.population(end)) ++end;
        if (end == first) continue;
        sortCells({first * side, end * side}, side, worker,
                  [&](Coordinate top, const RowBlock& live, const RowBlock& accented) {
                      counts_.count(top / side, live, accented);
                  });
    }
}

void CpuEngine::showStatesIn(const DensityPatch& patch, Rows rows, DensityImage& image) const {
    for (Coordinate y = rows.begin; y < rows.end; ++y) {
        const std::span<Densities> row = image.row(patch, y - patch.squares.top);
        for (Coordinate x = 0; x < std::ssize(row); x += cellsPerWord) {
            StateWord word;
            for (int digit = 0; digit < rule().digits(); ++digit)
                word.set(digit, front_.cellsAt({patch.squares.left + x, y}, digit));
            showStates(rule(), word, row.subspan(x));
        }
    }
}

void CpuEngine::reduce(const DensityPatch& patch, DensityImage& image) {
    const Coordinate side = patch.scale.side();
    const Rect& squares = patch.squares;
    // Writing a square costs as much as stepping 64 cells.
    const Coordinate cellsPerRow = generationsAhead * side * grid().size.width + 64 * squares.width();
    inBands({squares.top, squares.bottom}, cellsPerRow, divideUp(128, side), [&](Rows band, int worker) {
        if (side == 1 && rule().states > 2) return showStatesIn(patch, band, image);
        if (side < SquareCounts::scale.side())
            return sortCells({band.begin * side, band.end * side}, side, worker,
                             [&](Coordinate top, const RowBlock& live, const RowBlock& accented) {
                                 reduceRow(live, accented, patch.scale, squares.left,
                                           image.row(patch, top / side - squares.top));
                             });
        const Coordinate ratio = side / SquareCounts::scale.side();
        countSquares({band.begin * ratio, band.end * ratio}, worker);
        for (Coordinate row = band.begin; row < band.end; ++row)
            counts_.reduceRow(patch.scale, {squares.left, row}, image.row(patch, row - squares.top));
    });
}

void CpuEngine::forEachPlane(const Rect& region, auto visit) {
    const RowLayout layout = front_.layout();
    std::size_t index = 0;
    for (Coordinate y = region.top; y < std::min(region.bottom, front_.height()); ++y)
        for (Coordinate block = region.left; block < region.right; ++block)
            for (int digit = 0; digit < layout.digits; ++digit, ++index)
                for (int plane = 0; plane < planesPerBlock; ++plane)
                    visit(index, plane,
                          layout.bytesOf(front_.row(y) + digit * layout.digitWords, block, plane));
}

void CpuEngine::download(const Rect& region, std::span<Block> blocks) {
    forEachPlane(region, [&](std::size_t index, int plane, const std::byte* bytes) {
        std::memcpy(&blocks[index][plane], bytes, sizeof(Block::value_type));
    });
}

void CpuEngine::upload(const Rect& region, std::span<const Block> blocks) {
    // What is changing depends on the rows round about, across a torus's seam too.
    const Coordinate height = grid().size.height;
    counts_.forget(std::max<Coordinate>(region.top - generationsAhead, 0),
                   std::min(region.bottom + generationsAhead, height));
    if (region.top < generationsAhead)
        counts_.forget(std::max<Coordinate>(height - generationsAhead, 0), height);
    if (region.bottom > height - generationsAhead) counts_.forget(0, 1);
    if (!grid().joinsSidesStraight()) counts_.forget(0, height);
    forEachPlane(region, [&](std::size_t index, int plane, std::byte* bytes) {
        std::memcpy(bytes, &blocks[index][plane], sizeof(Block::value_type));
    });
}

}  // namespace lifescope
