#include "engines/cpu/pipeline.hpp"

#include "engines/cpu/step_rows.hpp"

namespace lifescope {

Pipeline::Pipeline(const Grid& grid) : grid_(grid), pool_({grid.size.width, poolRows}) {}

void Pipeline::run(const BitGrid& source, RuleTerms rule, const Band& band) {
    const int depth = band.depth;
    free_.clear();
    for (int row = poolRows; row-- > 0;) free_.push_back(pool_.row(row));
    std::array<Stage, deepest> stages{};
    std::array<Batch, 2> batches;
    for (Coordinate row = band.begin - depth; row < band.end + depth; row += batchRows) {
        load(source, row, static_cast<int>(std::min<Coordinate>(batchRows, band.end + depth - row)),
             batches[0]);
        for (int stage = 0; stage < depth; ++stage)
            pass(stages[stage], rule, batches[stage % 2], batches[1 - stage % 2],
                 stage + 1 == depth ? &band : nullptr);
    }
}

// The row freed last is the likeliest to be in the cache still.
Pipeline::Row Pipeline::take() {
    Row row = free_.back();
    free_.pop_back();
    return row;
}

void Pipeline::load(const BitGrid& source, Coordinate firstRow, int count, Batch& batch) {
    batch.firstRow = firstRow;
    batch.count = count;
    Coordinate y = modulo(firstRow, source.height());
    for (Row& row : batch.rows()) {
        row = take();
        std::copy_n(source.row(y), source.layout().rowWords, row);
        if (++y == source.height()) y = 0;
    }
}

void Pipeline::pass(Stage& stage, RuleTerms rule, Batch& batch, Batch& next, const Band* band) {
    mendEdges(batch);
    const auto rows = std::span(batch.places).subspan(2 - stage.count, stage.count + batch.count);
    std::copy_n(stage.kept.begin(), stage.count, rows.begin());
    next.firstRow = batch.firstRow - stage.count + 1;
    next.count = std::max(static_cast<int>(rows.size()) - 2, 0);
    for (Coordinate y = next.firstRow; Row & row : next.rows()) {
        row = band == nullptr ? take() : (band->onRim(y) ? band->rim : band->interior).row(y);
        ++y;
    }

    if (next.count > 0) stepRowsOnce(pool_.layout(), rule, rows, next.rows());
    if (band != nullptr)
        for (Row row : next.rows()) pool_.layout().trim(row);

    free_.insert(free_.end(), rows.begin(), rows.begin() + next.count);
    stage.count = static_cast<int>(rows.size()) - next.count;
    std::ranges::copy(rows.last(stage.count), stage.kept.begin());
}

void Pipeline::mendEdges(Batch& batch) const {
    const RowLayout& layout = pool_.layout();
    const auto wordOf = [&](Coordinate column) { return layout.planeStart[column & 3] + (column >> 8); };
    const auto bitOf = [](Coordinate column) { return column >> 2 & 63; };
    const Coordinate beforeFirst = wordOf(-1);
    const Coordinate last = wordOf(layout.width - 1);
    const Coordinate lastBit = bitOf(layout.width - 1);
    const Coordinate afterLast = wordOf(layout.width);
    const Coordinate afterLastBit = bitOf(layout.width);
    const std::uint64_t wrapped = grid_.wraps() ? 1 : 0;

    for (Row row : batch.rows()) {
        row[beforeFirst] = (row[last] >> lastBit & wrapped) << 63;
        row[afterLast] = (row[afterLast] & lowBits(afterLastBit)) | (row[0] & wrapped) << afterLastBit;
    }
    if (grid_.wraps()) return;
    for (Coordinate y = batch.firstRow; Row row : batch.rows()) {
        if (y < 0 || y >= grid_.size.height) std::fill_n(row, layout.rowWords, 0);
        ++y;
    }
}

}  // namespace lifescope
