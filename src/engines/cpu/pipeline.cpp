#include "engines/cpu/pipeline.hpp"

#include <algorithm>

#include "engines/cpu/strip_loader.hpp"
#include "engines/cpu/strip_scans.hpp"

namespace lifescope::cpu {

Pipeline::Pipeline(const Grid& grid, const RowStepper& stepper)
    : grid_(grid),
      stepper_(stepper),
      layout_(stepper.layout()),
      storage_({2 * (stackRows + mostBatchRows) * layout_.rowWords() * sizeof(std::uint64_t)}) {
    auto* next = static_cast<std::uint64_t*>(storage_.data());
    for (const std::span<std::uint64_t*> rows :
         {std::span<std::uint64_t*>(latest_), {earlier_}, {stacks_[0]}, {stacks_[1]}})
        for (auto& row : rows) row = std::exchange(next, next + layout_.rowWords());
}

void Pipeline::findEdges(const BitGrid& source, Strip strip) {
    std::fill_n(inGrid_.begin(), layout_.digitWords(), ~std::uint64_t{0});
    reachesSide_ = false;
    atEnds_.clear();
    const Coordinate side = grid_.size.width / cellsPerByte;
    for (const Window& window : strip) {
        const Rect& tiles = window.tiles;
        for (const Coordinate column : {Coordinate{-1}, side}) {
            if (column < tiles.left - 1 || column > tiles.right) continue;
            reachesSide_ = true;
            for (int plane = 0; plane < planesPerBlock; ++plane)
                reinterpret_cast<std::uint8_t*>(
                    inGrid_.data())[plane * layout_.planeBytes() + window.place + column - tiles.left] =
                    source.bitsInGrid(plane, column);
        }
        if (tiles.top * tileSize.height < deepest ||
            tiles.bottom * tileSize.height + deepest > grid_.size.height)
            atEnds_.push_back(window);
    }
}

void Pipeline::clearRows(const Window& window, Coordinate top, RowList rows, Coordinate begin,
                         Coordinate end) const {
    const Coordinate first = window.tiles.top * tileSize.height + top;
    for (Coordinate y = std::max(begin, first); y < std::min(end, first + std::ssize(rows)); ++y)
        for (int plane = 0; plane < planesPerBlock * layout_.digits; ++plane)
            std::memset(reinterpret_cast<std::uint8_t*>(rows[y - first] + plane * layout_.planeWords) +
                            window.place - 1,
                        0, window.tiles.width() + 2);
}

void Pipeline::mendDeadEdges(Coordinate top, RowList rows) const {
    if (reachesSide_) {
        const auto eastPlane = static_cast<int>(grid_.size.width % planesPerBlock);
        maskPlane(layout_, rows, 3, inGrid_.data());
        if (eastPlane != 3) maskPlane(layout_, rows, eastPlane, inGrid_.data());
    }
    for (const Window& window : atEnds_)
        for (const Coordinate y : {Coordinate{-1}, grid_.size.height}) clearRows(window, top, rows, y, y + 1);
}

void Pipeline::trim(Coordinate top, RowList rows) const {
    if (reachesSide_ && grid_.size.width % cellsPerByte != 0)
        for (int plane = 0; plane < planesPerBlock; ++plane) maskPlane(layout_, rows, plane, inGrid_.data());
    for (const Window& window : atEnds_)
        clearRows(window, top, rows, grid_.size.height, window.tiles.bottom * tileSize.height);
}

void Pipeline::run(const Job& job, Strip strip, const std::function<void(const Batch&)>& take) {
    const int depth = job.depth;
    findEdges(job.source, strip);
    Coordinate height = 0;
    for (const Window& window : strip)
        height =
            std::max(height, window.tiles.refined(tileSize).intersected(Rect::at({}, grid_.size)).height());
    const Coordinate batchRows = batchRowsFor(layout_);
    const auto stackOf = [&](int generation) {
        return std::span(stacks_[layout_.wide ? generation % 2 : 0]).first(2 * depth + batchRows);
    };

    // `top` is the first row to come through, and the first to enter is `depth` below it.
    for (Coordinate top = -roundUp(2 * depth, batchRows); top < height; top += batchRows) {
        const Coordinate count = std::min(batchRows, height - top);
        const RowList latest = std::span(latest_).first(count);
        const RowList earlier = std::span(earlier_).first(count);
        // Each generation starts a row further from the top of the halo.
        const auto firstOf = [&](int generation) {
            return std::max(top + depth - generation - 2, Coordinate{generation - depth});
        };
        const auto rowsFrom = [&](Coordinate first, int generation) {
            const Coordinate end = top + count + depth - generation;
            return first < end ? stackOf(generation).subspan(depth - generation + first - top, end - first)
                               : RowList();
        };

        const Coordinate entering = std::max(top + depth, Coordinate{-depth});
        loadRows(grid_, job.source, strip, depth, entering, layout_,
                 depth == 0 ? latest : rowsFrom(entering, 0));
        for (int generation = 0; generation < depth; ++generation) {
            const RowList rows = rowsFrom(firstOf(generation), generation);
            if (grid_.hasDeadEdges()) mendDeadEdges(firstOf(generation), rows);
            if (rows.size() <= 2) break;
            if (job.looksBack && generation == depth - 2 && top >= 0)
                for (Coordinate row = 0; row < count; ++row)
                    std::copy_n(rows[row], layout_.rowWords(), earlier[row]);
            if (!layout_.wide && job.source.isLarge()) {
                // A few at a time, so that they arrive while the kernel is busy.
                const Coordinate begin = top + batchRows * generation / depth;
                const Coordinate end = top + batchRows * (generation + 1) / depth;
                prefetchRows(job.source, strip, begin + batchRows + depth, end + batchRows + depth);
                if (job.target != nullptr && top >= 0) prefetchRows(*job.target, strip, begin, end);
            }
            stepper_(rows,
                     generation + 1 < depth ? rowsFrom(firstOf(generation) + 1, generation + 1) : latest);
        }
        for (int parity = 0; parity < (layout_.wide ? 2 : 1); ++parity)
            std::rotate(stackOf(parity).begin(), stackOf(parity).begin() + batchRows, stackOf(parity).end());
        if (top < 0) continue;

        trim(top, latest);
        if (job.looksBack) {
            if (depth == 1) loadRows(grid_, *job.target, strip, 0, top, layout_, earlier);
            trim(top, earlier);
        }
        take({top, {layout_, latest[0], count}, {layout_, earlier[0], count}});
    }
}

}  // namespace lifescope::cpu
