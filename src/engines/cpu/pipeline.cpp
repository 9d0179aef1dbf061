#include "engines/cpu/pipeline.hpp"

namespace lifescope {

Pipeline::Pipeline(const Grid& grid)
    : grid_(grid),
      storage_({grid.size.width, 2 * stackRows}),
      layouts_{storage_.layout(), storage_.layout()} {
    layouts_[1].planeStart[3] += storage_.layout().rowWords;
}

void Pipeline::run(const BitGrid& source, RuleTerms rule, const Band& band,
                   const std::function<std::uint64_t*(Coordinate)>& placeOf,
                   const std::function<void(Coordinate)>& written) {
    const int depth = band.depth;
    std::array<std::uint64_t*, stackRows> allRows{};
    const auto stack = std::span(allRows).first(2 * depth + batchRows);
    for (Coordinate index = 0; auto& row : stack) row = storage_.row(2 * index++);

    const Coordinate top = band.begin - depth;
    for (Coordinate entering = top; entering < band.end + depth; entering += batchRows) {
        const Coordinate count = std::min<Coordinate>(batchRows, band.end + depth - entering);
        for (Coordinate y = modulo(entering, source.height()); auto* row : stack.subspan(2 * depth, count)) {
            std::copy_n(source.row(y), source.layout().rowWords, row);
            if (++y == source.height()) y = 0;
        }

        for (int generation = 0; generation < depth; ++generation) {
            // Each generation starts a row further from the top of the halo.
            const Coordinate first = std::max(entering - generation - 2, top + generation);
            const Coordinate height = entering - generation + count - first;
            if (height <= 0) break;
            const auto rows = stack.subspan(2 * depth - generation + first - entering, height);
            const RowSpan cells{layouts_[generation % 2], rows};
            mendEdges(cells, first);
            if (height <= 2) break;
            if (generation + 1 < depth) {
                stepRowsOnce(rule, cells, {layouts_[1 - generation % 2], rows.first(height - 2)});
                continue;
            }
            std::array<std::uint64_t*, batchRows> places{};
            const auto done = std::span(places).first(height - 2);
            for (Coordinate y = first + 1; auto& row : done) row = placeOf(y++);
            stepRowsOnce(rule, cells, {source.layout(), done});
            for (auto* row : done) source.layout().trim(row);
            written(first + height - 1);
        }
        std::rotate(stack.begin(), stack.begin() + batchRows, stack.end());
    }
}

void Pipeline::mendEdges(const RowSpan& cells, Coordinate firstRow) const {
    const RowLayout& layout = cells.layout;
    const auto wordOf = [&](Coordinate column) { return layout.planeStart[column & 3] + (column >> 8); };
    const auto bitOf = [](Coordinate column) { return column >> 2 & 63; };
    const Coordinate beforeFirst = wordOf(-1);
    const Coordinate last = wordOf(layout.width - 1);
    const Coordinate lastBit = bitOf(layout.width - 1);
    const Coordinate afterLast = wordOf(layout.width);
    const Coordinate afterLastBit = bitOf(layout.width);
    const std::uint64_t wrapped = grid_.wraps() ? 1 : 0;

    for (auto* row : cells.rows) {
        row[beforeFirst] = (row[last] >> lastBit & wrapped) << 63;
        row[afterLast] = (row[afterLast] & lowBits(afterLastBit)) | (row[0] & wrapped) << afterLastBit;
    }
    if (grid_.wraps()) return;
    for (Coordinate y = firstRow; auto* row : cells.rows) {
        if (y < 0 || y >= grid_.size.height) std::fill_n(row, 2 * layout.rowWords, 0);
        ++y;
    }
}

}  // namespace lifescope
