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

TEST_CASE("each kind of grid has beyond its edges the cells that Golly has") {
    const auto check = [](const char* grid, Point place, Point cell) {
        INFO(grid, " at ", place);
        const glsl::GluedCell glued = glsl::gluedCellAt(parseGrid(grid).gluing(), place.x, place.y);
        CHECK(Point{glued.x, glued.y} == cell);
    };
    check("T10+3,8", {2, 8}, {5, 0});
    check("T10+3,8", {2, -1}, {9, 7});
    check("T10,8-3", {10, 1}, {0, 6});
    check("K10*,8", {2, 8}, {7, 0});
    check("K10*,8", {-1, 3}, {9, 3});
    check("K10,8*", {-1, 3}, {9, 4});
    check("C10,8", {2, -1}, {7, 7});
    check("S10", {2, -1}, {0, 2});
    check("S10", {-1, 3}, {3, 0});
    check("S10", {2, 10}, {9, 2});
    check("S10", {10, 3}, {3, 9});
    for (const char* grid : {"C10,10", "S10"})
        for (const Coordinate x : {-1, 10})
            for (const Coordinate y : {-1, 10})
                check(grid, {x, y}, {std::clamp<Coordinate>(x, 0, 9), std::clamp<Coordinate>(y, 0, 9)});
}

TEST_CASE("states go as their families say") {
    const auto after = [](const char* rule, const char* cells, std::uint64_t count) {
        const Pattern start = cellsOf(fmt::format("x = 0, y = 0, rule = {}\n{}", rule, cells));
        return referenceAfter(start, torus(20, 20), ruleOf(rule), {count});
    };
    // A ship of Brian's Brain, going east at the speed of light.
    CHECK(after("/2/3", "BA$BA!", 5) == after("/2/3", "5.BA$5.BA!", 0));
    CHECK(after("/2/200", "A!", 150).stateAt({}) == 151);
    CHECK(after("LifeHistory", ".A$.C$.E!", 1) == after("LifeHistory", ".B$ACA$.D!", 0));
    CHECK(after("LifeHistory", ".A$.C$.E!", 2) == after("LifeHistory", ".A$BCB$.C!", 0));
    CHECK(after("LifeHistory", "2A$2AF!", 1) == after("LifeHistory", "AB$ABF!", 0));
    CHECK(after("LifeSuper", ".O$.O$.O!", 1) == after("LifeSuper", "$3O!", 0));
    CHECK(after("LifeSuper", ".O$.O$.Q!", 1) == after("LifeSuper", "$MOM!", 0));
    CHECK(after("LifeSuper", ".G$.I$.G!", 1) == after("LifeSuper", ".H$3I$.H!", 0));
}

TEST_CASE("the reference engine edits, counts and reduces like the others") {
    ReferenceEngine engine(torus(101, 70), {});
    checkEditing(engine);
    checkDensities(engine);
}

}  // namespace
}  // namespace lifescope::testing
