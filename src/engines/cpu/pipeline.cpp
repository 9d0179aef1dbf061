#include "engines/cpu/pipeline.hpp"

namespace lifescope {

namespace {

std::array<RowLayout, 2> layoutsFor(const RowLayout& even) {
    RowLayout odd = even;
    odd.planeStart[3] += even.rowWords;
    return {even, odd};
}

}  // namespace

Pipeline::Kernels::Kernels(const Grid& grid, const Rule& rule)
    : layouts(layoutsFor(RowLayout(grid.size.width, rule.digits()))),
      evenToOdd(rule, layouts[0], layouts[1], batchRows),
      oddToEven(rule, layouts[1], layouts[0], batchRows),
      evenToEven(rule, layouts[0], layouts[0], batchRows),
      allowsDeepHalos(grid.allowsDeepHalos(rule)) {
    if (!grid.joinsSidesStraight()) seams.emplace(rule);
}

Pipeline::Pipeline(const Grid& grid, const Kernels& kernels)
    : grid_(grid), kernels_(kernels), storage_({grid.size.width, 2 * stackRows}, kernels.layouts[0].digits) {
    if (kernels.seams) seams_.emplace(grid, *kernels.seams);
}

void Pipeline::run(const BitGrid& source, const Band& band,
                   const std::function<std::uint64_t*(Coordinate)>& placeOf,
                   const std::function<void(Coordinate)>& written) {
    const int depth = band.depth;
    std::array<std::uint64_t*, stackRows> allRows{};
    const auto stack = std::span(allRows).first(2 * depth + batchRows);
    for (Coordinate index = 0; auto& row : stack) row = storage_.row(2 * index++);

    const Coordinate top = band.begin - depth;
    if (seams_) seams_->foresee(source, top, band.end + depth, depth);
    for (Coordinate entering = top; entering < band.end + depth; entering += batchRows) {
        const Coordinate count = std::min<Coordinate>(batchRows, band.end + depth - entering);
        for (Coordinate y = entering; auto* row : stack.subspan(2 * depth, count)) enter(source, y++, row);

        for (int generation = 0; generation < depth; ++generation) {
            // Each generation starts a row further from the top of the halo.
            const Coordinate first = std::max(entering - generation - 2, top + generation);
            const Coordinate height = entering - generation + count - first;
            if (height <= 0) break;
            const auto rows = stack.subspan(2 * depth - generation + first - entering, height);
            const RowSpan cells{kernels_.layouts[generation % 2], rows};
            mendEdges(cells, first, generation);
            if (height <= 2) break;
            if (generation + 1 < depth) {
                (generation % 2 == 0 ? kernels_.evenToOdd : kernels_.oddToEven)(rows, rows.first(height - 2));
                continue;
            }
            std::array<std::uint64_t*, batchRows> places{};
            const auto done = std::span(places).first(height - 2);
            for (Coordinate y = first + 1; auto& row : done) row = placeOf(y++);
            (generation % 2 == 0 ? kernels_.evenToEven : kernels_.oddToEven)(rows, done);
            for (auto* row : done) source.layout().trim(row);
            written(first + height - 1);
        }
        std::rotate(stack.begin(), stack.begin() + batchRows, stack.end());
    }
}

void Pipeline::enter(const BitGrid& source, Coordinate y, std::uint64_t* row) const {
    const RowLayout& layout = source.layout();
    const bool inGrid = 0 <= y && y < source.height();
    if (inGrid || grid_.joinsEndsStraight()) {
        std::copy_n(source.row(inGrid ? y : modulo(y, source.height())), layout.rowWords, row);
        return;
    }
    for (int digit = 0; digit < layout.digits; ++digit, row += layout.digitWords) {
        const auto cellsFrom = [&](Coordinate x) {
            return grid_.cellsFrom({x, y}, [&](Point cell) { return source.cellsAt(cell, digit); });
        };
        for (Coordinate x = 0; x < layout.width; x += cellsPerBlock) {
            const Block block = toBlock(cellsFrom(x), cellsFrom(x + cellsPerWord));
            for (int plane = 0; plane < planesPerBlock; ++plane)
                std::memcpy(layout.bytesOf(row, x / cellsPerBlock, plane), &block[plane],
                            sizeof block[plane]);
        }
    }
}

void Pipeline::mendEdges(const RowSpan& cells, Coordinate firstRow, int generation) const {
    const RowLayout& layout = cells.layout;
    const auto wordOf = [&](Coordinate column) { return layout.planeStart[column & 3] + (column >> 8); };
    const auto bitOf = [](Coordinate column) { return column >> 2 & 63; };
    const Coordinate beforeFirst = wordOf(-1);
    const Coordinate last = wordOf(layout.width - 1);
    const Coordinate lastBit = bitOf(layout.width - 1);
    const Coordinate afterLast = wordOf(layout.width);
    const Coordinate afterLastBit = bitOf(layout.width);
    const std::uint64_t wrapped = grid_.glued() ? 1 : 0;

    for (int digit = 0; digit < layout.digits; ++digit) {
        const auto mendEach = [&, start = digit * layout.digitWords](auto cellsBeside) {
            for (Coordinate y = firstRow; auto* row : cells.rows) {
                row += start;
                const auto [west, east] = cellsBeside(row, y++);
                row[beforeFirst] = west << 63;
                row[afterLast] = (row[afterLast] & lowBits(afterLastBit)) | east << afterLastBit;
            }
        };
        if (seams_)
            mendEach([&](const std::uint64_t*, Coordinate y) {
                return seams_->cellsBeside(y, digit, generation);
            });
        else
            mendEach([&](const std::uint64_t* row, Coordinate) {
                return std::array{row[last] >> lastBit & wrapped, row[0] & wrapped};
            });
    }
    if (grid_.glued()) return;
    for (Coordinate y = firstRow; auto* row : cells.rows) {
        if (y < 0 || y >= grid_.size.height) std::fill_n(row, 2 * layout.rowWords, 0);
        ++y;
    }
}

}  // namespace lifescope
