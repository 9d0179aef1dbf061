#pragma once

#include <span>
#include <vector>

#include "core/grid.hpp"
#include "engines/cpu/bit_grid.hpp"
#include "engines/rule_terms.hpp"

namespace lifescope {

/// Takes a band of rows through many generations in one trip through the cache.
///
/// Rows enter a few at a time and pass through one stage for each generation. A stage keeps only the last
/// two rows that it saw, which are all that it needs to go on with the next few. So however tall the band,
/// the rows in use are two batches and two a stage, and none is stepped twice but the band's halo.
class Pipeline {
public:
    static constexpr int deepest = 32;

    explicit Pipeline(const Grid& grid);

    static Bytes bytesFor(Size size) { return BitGrid::bytesFor({size.width, poolRows}); }

    /// Rows to step, and where they go.
    struct Band {
        Coordinate begin;
        Coordinate end;
        int depth;
        /// For the rows that are another band's halo, and for the rest. A row is read before it is written,
        /// so the second may be the source itself.
        BitGrid& rim;
        BitGrid& interior;

        [[nodiscard]] bool onRim(Coordinate y) const { return y < begin + depth || y >= end - depth; }
    };

    void run(const BitGrid& source, RuleTerms rule, const Band& band);

private:
    using Row = std::uint64_t*;
    static constexpr int batchRows = 24;
    static constexpr int poolRows = 2 * batchRows + 2 * deepest;

    /// Consecutive rows of one generation. The two places in front are for a stage's own rows.
    struct Batch {
        std::array<Row, 2 + batchRows> places{};
        int count = 0;
        Coordinate firstRow = 0;

        [[nodiscard]] std::span<Row> rows() { return std::span(places).subspan(2, count); }
    };

    struct Stage {
        std::array<Row, 2> kept{};
        int count = 0;
    };

    Row take();
    void load(const BitGrid& source, Coordinate firstRow, int count, Batch& batch);
    /// Steps `batch` into `next`, whose rows are the band's own if one is given.
    void pass(Stage& stage, RuleTerms rule, Batch& batch, Batch& next, const Band* band);
    /// Puts in place what lies beyond the grid's edges.
    void mendEdges(Batch& batch) const;

    Grid grid_;
    BitGrid pool_;
    std::vector<Row> free_;
};

}  // namespace lifescope
