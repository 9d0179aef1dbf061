#include "engines/dense_engine.hpp"

#include <cmath>
#include <vector>

namespace lifescope {
namespace {

/// Watchdogs reset a GPU that is busy for 640 ms or more.
constexpr Seconds longestSlice{0.03};
/// A frame at 240 Hz has 4 ms in all.
constexpr Seconds shortestSlice{0.0005};

}  // namespace

Seconds DenseEngine::work(const BigInteger& wanted, Seconds budget, BigInteger& done) {
    Generations stepped;
    Seconds spent{};
    for (const Generations all{wanted.nearest<std::uint64_t>()}; stepped < all;) {
        const Seconds length = std::clamp(budget - spent, shortestSlice, longestSlice);
        waitForRoom(length);
        Slice fresh;
        fresh.cost = timed([&] { stepped += submit(all - stepped, rate_ * length.count(), fresh); });
        const Slice& slice = slices_.emplace_back(std::move(fresh));
        spent += slices_.size() == 1 && slice.cost.ready() ? retireOldest() : Seconds{slice.updates / rate_};
        if (budget - spent < shortestSlice) break;
    }
    done = stepped.count;
    return spent;
}

Pending<Seconds> DenseEngine::timed(const std::function<void()>& slice) {
    const Stopwatch watch;
    slice();
    return Pending<Seconds>::of(watch.elapsed());
}

void DenseEngine::waitForRoom(Seconds backlog) {
    constexpr std::size_t mostSlices = 32;
    const auto full = [&] {
        double updates = 0;
        for (const Slice& slice : slices_) updates += slice.updates;
        return slices_.size() >= mostSlices || (slices_.size() > 1 && Seconds{updates / rate_} > backlog);
    };
    while (!slices_.empty() && (slices_.front().cost.ready() || full())) retireOldest();
}

Seconds DenseEngine::retireOldest() {
    const Seconds cost = slices_.front().cost.await();
    const double rate = slices_.front().updates / cost.count();
    // One slice that compiled a shader, or that a busy machine held up, must not count for too much. A guess
    // is lowered warily, since a fire can spread a long way in the course of a long slice.
    const double share = guessedShare_ * rate_ / rate;
    if (slices_.front().guessed) guessedShare_ = std::clamp(share, std::max(guessedShare_ / 2, 1e-3), 1.0);
    if (!slices_.front().guessed || share > 1) rate_ = std::clamp(rate, rate_ / 4, rate_ * 4);
    slices_.pop_front();
    return cost;
}

void DenseEngine::finish() {
    while (!slices_.empty()) retireOldest();
}

Generations DenseEngine::submit(Generations wanted, double planned, Slice& slice) {
    // However narrow a row is, it costs as much as some hundreds of cells.
    const double cellsPerRow = std::max(static_cast<double>(grid().size.width), 512.0);
    Generations done;
    while (slice.updates < planned && done < wanted) {
        if (!pass_ || pass_->depth > wanted - done) {
            pass_ = beginPass(wanted - done);
            rowsDone_ = 0;
        }
        const Pass pass = *pass_;
        const double perRow =
            cellsPerRow * static_cast<double>(pass.depth.count) * pass.share.value_or(guessedShare_);
        const auto affordable = static_cast<Coordinate>(std::ceil((planned - slice.updates) / perRow));
        // A pass costs less whole, so one that the next slice could hold is left to it.
        if (rowsDone_ == 0 && affordable < pass.rows && static_cast<double>(pass.rows) * perRow <= planned)
            break;
        const Rows rows{rowsDone_, std::min(pass.rows, rowsDone_ + roundUp(affordable, pass.rowsTogether))};
        stepRows(pass, rows);
        slice.updates += static_cast<double>(rows.end - rows.begin) * perRow;
        slice.guessed |= !pass.share;
        rowsDone_ = rows.end;
        if (rowsDone_ == pass.rows) {
            endPass(pass);
            done += pass.depth;
            dropPass();
        }
    }
    return done;
}

void DenseEngine::clear() {
    seed({.density = 0}, grid().size);
}

void DenseEngine::seed(const Soup& soup, Size /*patch*/) {
    dropPass();
    guessedShare_ = 1;
    fill(soup);
}

Rect DenseEngine::blocksUnder(const Rect& cells) const {
    return cells.moved(-grid().anchor())
        .coarsened({cellsPerBlock, rowsPerTransfer})
        .refined({1, rowsPerTransfer});
}

void DenseEngine::paint(const Pattern& cells, Ink ink) {
    dropPass();
    guessedShare_ = 1;
    cells.forEachCluster([&](const Rect& area) { paintWithin(area, cells, ink); });
}

void DenseEngine::paintWithin(const Rect& area, const Pattern& cells, Ink ink) {
    const Rect inside = area.intersected(grid().bounds());
    if (inside.empty()) return;
    const Rect region = blocksUnder(inside);
    const int digits = rule().digits();
    std::vector<Block> blocks(region.size().area() * digits);
    std::vector<RowBits> words(region.width() * wordsPerBlock);
    download(region, blocks);
    for (Coordinate row = 0; row < region.height(); ++row) {
        for (int digit = 0; digit < digits; ++digit) {
            cells.readRow(grid().anchor() + Point{region.left * cellsPerBlock, region.top + row}, words,
                          digit);
            for (Coordinate column = 0; column < region.width(); ++column) {
                const Block stencil =
                    toBlock(words[wordsPerBlock * column], words[wordsPerBlock * column + 1]);
                Block& block = blocks[(row * region.width() + column) * digits + digit];
                for (int plane = 0; plane < planesPerBlock; ++plane)
                    block[plane] =
                        ink == Ink::live ? block[plane] | stencil[plane] : block[plane] & ~stencil[plane];
            }
        }
    }
    upload(region, blocks);
}

Pattern DenseEngine::read(const Rect& region) {
    constexpr Coordinate rowsAtOnce = 256;
    const Rect inside = region.intersected(grid().bounds());
    const int digits = rule().digits();
    Pattern cells;
    Pattern::Writer writer(cells);
    std::vector<Block> blocks;
    for (Coordinate top = inside.top; top < inside.bottom; top += rowsAtOnce) {
        const Rect band{inside.left, top, inside.right, std::min(top + rowsAtOnce, inside.bottom)};
        const Rect stored = blocksUnder(band);
        blocks.resize(stored.size().area() * digits);
        download(stored, blocks);
        for (Coordinate y = band.top; y < band.bottom; ++y) {
            const Coordinate row = y - grid().anchor().y - stored.top;
            for (int digit = 0; digit < digits; ++digit) {
                Coordinate x = grid().anchor().x + stored.left * cellsPerBlock;
                for (Coordinate block = row * stored.width(); block < (row + 1) * stored.width(); ++block) {
                    for (const RowBits bits : toRowBits(blocks[block * digits + digit])) {
                        writer.add({x, y}, bits & bitsBetween(band.left - x, band.right - x), digit);
                        x += cellsPerWord;
                    }
                }
            }
        }
    }
    return cells;
}

}  // namespace lifescope
