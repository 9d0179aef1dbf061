#include <set>

#include "engines/cpu/cpu_engine.hpp"
#include "engines/simd/instruction_set.hpp"
#include "support/engines.hpp"

namespace lifescope::testing {
namespace {

TEST_SUITE_BEGIN("cpu");

TEST_CASE("the cpu engine passes the engine suite with every instruction set here") {
    std::set<Coordinate> widths;
    for (const InstructionSet set : InstructionSet::available()) {
        INFO(set.name());
        const ForcedInstructionSet forced(set);
        const EngineOn make = [](const Grid& grid, const Rule& rule) {
            return std::make_unique<CpuEngine>(grid, rule, ThreadCount{2});
        };
        REQUIRE(make(torus(1, 1), {})->device().find(set.name()) != std::string::npos);
        checkFiniteEngine(make, 3);
        // Strips come in three widths.
        if (widths.insert(cpu::narrowWords()).second) checkQuietWorlds(make);
    }
}

TEST_CASE("the circuit is right on all 512 neighbourhoods of any rule") {
    Dice dice(5);
    for (int round = 0; round < 60; ++round) {
        CpuEngine engine(torus(200, 100), dice.anyRule(), {1});
        checkAllNeighbourhoods(engine);
    }
}

TEST_CASE("any number of threads gives one result") {
    for (const int threads : {1, 2, 3, 7, 64}) {
        for (const Grid& grid : {torus(4097, 4099), bounded(3000, 1111), torus(70001, 250)}) {
            CAPTURE(threads);
            CpuEngine engine(grid, {}, {threads});
            checkLargeSoup(engine, {70});
        }
    }
}

TEST_CASE("shallow passes over whole rows are right, in place and not, on several threads") {
    for (const char* text :
         {"B3/S23:T9001,1203", "B3/S23:P8192,1030", "345/2/4:K9000*,1100", "B3/S23:K9000,1100*"}) {
        const auto [rule, grid] = parseRule(text);
        CpuEngine engine(*grid, rule, {3});
        CpuEngine judge(*grid, rule, {1});
        engine.seed({2}, grid->size);
        judge.seed({2}, grid->size);
        for (int round = 0; round < 8; ++round)
            for (const std::uint64_t count : {1, 1, 2, 8}) engine.step({count});
        judge.step({96});
        CHECK(engine.fingerprint() == judge.fingerprint());
    }
}

TEST_CASE("only the tiles that a change can reach are stepped, across seams too") {
    cpu::Activity activity(torus(1024, 1024), {});
    // As if each pass found changes in the top-left tile alone.
    const auto pass = [&](std::uint64_t wanted) {
        const auto begun = activity.beginPass({wanted});
        if (begun.changes != nullptr) begun.changes->add(Rect{0, 0, 1, 1});
        const auto tiles = static_cast<int>(begun.share * 32 * 64);
        activity.endPass();
        return tiles;
    };
    for (int count = 0; count < 20; ++count) pass(32);
    CHECK(pass(32) == 3 * 5);
    // The first odd depth has to fill the back grid, and no mixture of steps does so again.
    CHECK(pass(1) == 32 * 64);
    for (int count = 0; count < 5; ++count) pass(1);
    CHECK(pass(1) == 3 * 3);
    for (const std::uint64_t wanted : {32, 2, 7, 1, 100}) CHECK(pass(wanted) < 100);
}

TEST_CASE("a thin grid takes a few bits a cell") {
    for (const Grid& grid : {torus(16, 1'000'000), torus(1'000'000, 1)}) {
        CpuEngine engine(grid, {}, {2});
        CHECK(8 * engine.memory().count < 4.1 * grid.size.area());
        checkSoup(engine, 2, {2});
    }
}

TEST_CASE("twisted sides are right in bands of any height, on several threads") {
    for (const char* grid : {"K700,2600*", "T2100,2100-999", "S1500"}) {
        CpuEngine engine(parseGrid(grid), Rule::of("1357", "1357"), {3});
        CpuEngine judge(engine.grid(), engine.rule(), {1});
        checkSoup(judge, 2, {1});
        engine.seed({2}, engine.grid().size);
        engine.step({70});
        for (int generation = 1; generation < 70; ++generation) judge.step({1});
        CHECK(engine.readAll() == judge.readAll());
    }
}

TEST_CASE("densities are right in rows longer than one strip") {
    CpuEngine engine(torus(70001, 19), {}, {3});
    checkDensities(engine);
}

TEST_CASE("far views and the population stay right as a watched grid is stepped, in slices too, and edited") {
    for (const Grid& grid : {torus(8191, 4099), bounded(1000, 333)}) {
        CpuEngine watched(grid, {}, {3});
        watched.seed({4}, grid.size);
        Dice dice(6);
        for (int round = 0; round < 24; ++round) {
            const Generations wanted{static_cast<std::uint64_t>(dice.between(1, 40))};
            watched.advance(wanted.count, Seconds{round % 2});
            if (round % 5 == 4) watched.paint(Soup{dice.seed()}.fill(dice.rectIn(grid.bounds())), Ink::live);

            CpuEngine fresh(grid, {}, {1});
            fresh.paint(watched.readAll(), Ink::live);
            CHECK(watched.population() == fresh.population());
            const Scale scale{4 + round % 3};
            const DensityPatch patch{scale, Rect::at({}, grid.size).coarsened(scale.square()), {}};
            DensityImage image(patch.squares.size());
            DensityImage expected = image;
            watched.reduce(patch, image);
            fresh.reduce(patch, expected);
            CHECK(image == expected);
        }
    }
}

TEST_CASE("the cpu engine never shows part of a generation") {
    CpuEngine engine(torus(8192, 8192), {}, {2});
    checkSlicing(engine);
}

TEST_CASE(
    "auto takes the cpu engine for a small grid and the sparse one for the plane; a named engine is never "
    "swapped") {
    CHECK(factory().make(EngineKind::automatic, torus(64, 64), {})->kind() == EngineKind::cpu);
    CHECK(factory().make(EngineKind::automatic, {}, {})->kind() == EngineKind::sparse);
    CHECK_SAYS(refusalOf([] { factory().make(EngineKind::cpu, {}, {}); }), "finite grids");
    CHECK_SAYS(refusalOf([] { factory().make(EngineKind::sparse, torus(8, 8), {}); }), "infinite plane");
    CHECK_SAYS(refusalOf([] { factory().make(EngineKind::cpu, torus(1 << 30, 1 << 30), {}); }),
               "the largest square that fits is");
}

}  // namespace
}  // namespace lifescope::testing
