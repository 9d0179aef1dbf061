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

    /// Writes rows `begin` to `end` of the target: those of the source, `depth` generations on.
    void run(const BitGrid& source, BitGrid& target, RuleTerms rule, int depth, Coordinate begin, Coordinate end);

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
    /// Steps `batch` into `next`, whose rows are the target's if there is one.
    void pass(Stage& stage, RuleTerms rule, Batch& batch, Batch& next, BitGrid* target);
    /// Puts in place what lies beyond the grid's edges.
    void mendEdges(Batch& batch) const;

    Grid grid_;
    BitGrid pool_;
    std::vector<Row> free_;
};

}  // namespace lifescope
