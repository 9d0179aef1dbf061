#include "analysis/census.hpp"

#include "analysis/escape.hpp"
#include "formats/library.hpp"
#include "support/engines.hpp"

namespace lifescope::testing {
namespace {

TEST_SUITE_BEGIN("analysis");

using Counts = std::map<std::string, std::size_t>;

Census censusIn(const Pattern& cells, const Grid& grid = {}, const Rule& rule = {}) {
    return censusOf(cells, grid, {rule, Rule::Parity::even}, Progress());
}

/// By name, where there is one.
Counts countsOf(const Census& census) {
    Counts counts;
    for (const Census::Species& species : census.species)
        counts[species.name.empty() ? species.apgcode : std::string(species.name)] +=
            species.sightings.size();
    if (census.activeCells != 0) counts["active"] = census.activeCells;
    return counts;
}

Pattern after(const Cells& cells, Generations count, const Grid& grid = {}, const Rule& rule = {}) {
    const auto engine = factory().make(grid.finite() ? EngineKind::cpu : EngineKind::sparse, grid, rule);
    engine->apply(cells, Ink::live);
    engine->step(count);
    return engine->readAll();
}

TEST_CASE("the published ash of the R-pentomino and the acorn") {
    const Census census = censusIn(after(builtInPattern("r-pentomino").cells, {1103}));
    CHECK(countsOf(census) == Counts{{"block", 8},
                                     {"glider", 6},
                                     {"beehive", 4},
                                     {"blinker", 4},
                                     {"boat", 1},
                                     {"loaf", 1},
                                     {"ship", 1}});
    CHECK(census.species.back().name == "block");
    CHECK(settledPeriodOf(census, {}) == 2);
    CHECK(censusIn(after(builtInPattern("r-pentomino").cells, {1102})).activeCells != 0);
    CHECK(countsOf(censusIn(after(builtInPattern("acorn").cells, {5206}))) == Counts{{"blinker", 41},
                                                                                     {"block", 34},
                                                                                     {"beehive", 30},
                                                                                     {"glider", 13},
                                                                                     {"boat", 8},
                                                                                     {"loaf", 5},
                                                                                     {"ship", 3},
                                                                                     {"barge", 2},
                                                                                     {"pond", 2},
                                                                                     {"mango", 1}});
}

TEST_CASE("groups are split just where the parts do not need each other") {
    CHECK(countsOf(censusIn(cellsOf("2b3o2$o5bo$o5bo$o5bo2$2b3o!"))) == Counts{{"blinker", 4}});
    CHECK(countsOf(censusIn(cellsOf("2ob2o$2ob2o!"))) == Counts{{"block", 2}});
    CHECK(countsOf(censusIn(cellsOf("2o$o2bo$2b2o!"))) == Counts{{"aircraft carrier", 1}});
    // The table needs the first block, which has no need of the second.
    CHECK(countsOf(censusIn(cellsOf("2o$2o2$2o$2o2$4o$o2bo!"))) ==
          Counts{{"block", 1}, {"block on table", 1}});
}

TEST_CASE("an object is one object in every phase, however its pieces lie") {
    for (const char* key : {"pulsar", "beacon", "pentadecathlon", "queen-bee-shuttle", "twin-bees-shuttle",
                            "relay", "hwss", "schick-engine", "coe-ship", "weekender", "copperhead"}) {
        INFO(std::string(key));
        Pattern cells = *builtInPattern(key).cells.expanded();
        const Counts counts = countsOf(censusIn(cells));
        REQUIRE(counts.size() == 1);
        REQUIRE(counts.begin()->second == 1);
        for (int age = 1; age < 48; ++age) {
            INFO(age);
            cells = referenceAfter(cells, {}, {}, {1});
            REQUIRE(countsOf(censusIn(cells)) == counts);
        }
    }
}

TEST_CASE("objects and active cells make up the population, and each object really lives on by itself") {
    Dice dice(5);
    for (const char* text : {"B3/S23", "B36/S23", "B3/S2-i34q", "B2/S34H", "B3678/S34678"}) {
        for (const std::uint64_t age : {0, 40, 400, 3000}) {
            const Rule rule = ruleOf(text);
            INFO(rule.text(), " at ", age);
            const Pattern cells = after(Soup{dice.seed(), 0.4}.fill({0, 0, 150, 100}), {age}, {}, rule);
            const Census census = censusIn(cells, {}, rule);
            const Pattern next = after(cells, {1}, {}, rule);
            Pattern objects;
            std::uint64_t total = census.activeCells;
            for (const Census::Species& species : census.species) {
                for (const Census::Sighting& sighting : species.sightings) {
                    const Pattern object = census.cellsOf(sighting);
                    total += object.population();
                    objects.add(object);
                    REQUIRE(without(referenceAfter(object, {}, rule, {1}), next).empty());
                }
            }
            CHECK(total == cells.population());
            CHECK(without(cells, objects).population() == census.activeCells);
        }
    }
}

TEST_CASE("an object across a seam counts once, on every surface") {
    const Grid grid = torus(200, 130);
    const Pattern ash = after(Soup{8}.fill(grid.bounds()), {20'000}, grid);
    const Counts counts = countsOf(censusIn(ash, grid));
    CHECK_FALSE(counts.contains("active"));
    Dice dice(1);
    for (int roll = 0; roll < 12; ++roll)
        CHECK(countsOf(censusIn(fitted(translated(ash, dice.pointIn(grid.bounds())), grid), grid)) == counts);

    for (const Grid& glued : {Grid{Topology::klein, {20, 24}}, Grid{Topology::crossSurface, {30, 24}},
                              Grid{Topology::torus, {20, 24}, {3, 0}}, Grid{Topology::sphere, {30, 30}}}) {
        Pattern cells = translated(glider(), {-7, 2});
        for (int age = 0; age < 60; ++age) {
            REQUIRE(countsOf(censusIn(cells, glued)) == Counts{{"glider", 1}});
            cells = referenceAfter(cells, glued, {}, {1});
        }
    }
}

TEST_CASE("what meets a dead edge, or itself round a torus, is not the object that it looks like") {
    const Pattern blinker = line({-1, -5}, {1, -5});
    CHECK(countsOf(censusIn(blinker, bounded(10, 10))) == Counts{{"active", 3}});
    CHECK(countsOf(censusIn(blinker, bounded(12, 12))) == Counts{{"blinker", 1}});
    CHECK(countsOf(censusIn(line({-1, 0}, {1, 0}), torus(4, 4))) == Counts{{"active", 3}});
    CHECK(countsOf(censusIn(line({-8, 0}, {7, 0}), torus(16, 16))) == Counts{{"active", 16}});
}

TEST_CASE("a world has not settled while a ship may yet meet something") {
    const auto periodWith = [](Pattern other, const Grid& grid = {}) {
        other.add(glider());
        return settledPeriodOf(censusIn(other, grid), grid);
    };
    const Pattern block = cellsOf("2o$2o!");
    CHECK(periodWith({}) == 4);
    CHECK(periodWith(translated(block, {-50, -50})) == 1);
    CHECK(periodWith(translated(block, {5000, 5020})) == 1);
    CHECK_FALSE(periodWith(translated(block, {5000, 5000})));
    CHECK_FALSE(periodWith(translated(transformed(glider(), Symmetry::flipLeftRight), {900, 0})));
    CHECK(periodWith(translated(transformed(glider(), Symmetry::flipLeftRight), {-900, 0})) == 4);
    CHECK_FALSE(periodWith(translated(block, {20, 5000}), torus(64, 0)));
    CHECK_FALSE(periodWith({}, bounded(64, 0)));
}

}  // namespace
}  // namespace lifescope::testing
