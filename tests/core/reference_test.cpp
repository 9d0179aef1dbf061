#include "engines/reference_engine.hpp"
#include "support/engines.hpp"

namespace lifescope::testing {
namespace {

TEST_SUITE_BEGIN("core");

TEST_CASE("a block is still") {
    const Pattern block{{0, 0}, {1, 0}, {0, 1}, {1, 1}};
    CHECK(referenceAfter(block, torus(8, 8), {}, {1}) == block);
}

TEST_CASE("a blinker turns and turns back") {
    const Pattern across{{-1, 0}, {0, 0}, {1, 0}};
    CHECK(referenceAfter(across, torus(5, 5), {}, {1}) == Pattern{{0, -1}, {0, 0}, {0, 1}});
    CHECK(referenceAfter(across, torus(5, 5), {}, {2}) == across);
}

TEST_CASE("a glider moves a cell south-east in 4 generations, and is home after 4n on an n x n torus") {
    CHECK(referenceAfter(glider(), torus(20, 20), {}, {4}) == translated(glider(), {1, 1}));
    for (const std::uint64_t side : {6, 7, 13, 32}) {
        const Grid grid = torus(static_cast<Coordinate>(side), static_cast<Coordinate>(side));
        CHECK(referenceAfter(glider(), grid, {}, {4 * side - 4}) != glider());
        CHECK(referenceAfter(glider(), grid, {}, {4 * side}) == glider());
    }
}

TEST_CASE("a glider that meets a dead corner becomes a block") {
    CHECK(referenceAfter(glider(), bounded(8, 8), {}, {40}) == Pattern{{2, 2}, {3, 2}, {2, 3}, {3, 3}});
}

TEST_CASE("the R-pentomino has 116 cells at generation 1103") {
    CHECK(referenceAfter(cellsOf("b2o$2o$bo!"), bounded(560, 560), {}, {1103}).population() == 116);
}

TEST_CASE("on a 1x1 torus a cell is its own eight neighbours") {
    CHECK(referenceAfter({{0, 0}}, torus(1, 1), Rule::of("", "8"), {1}).population() == 1);
    CHECK(referenceAfter({{0, 0}}, torus(1, 1), Rule::of("", "01234567"), {1}).empty());
}

TEST_CASE("the reference engine edits, counts and reduces like the others") {
    ReferenceEngine engine(torus(101, 70), {});
    checkEditing(engine);
    checkDensities(engine);
}

}  // namespace
}  // namespace lifescope::testing
