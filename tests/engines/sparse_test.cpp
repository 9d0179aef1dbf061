#include "engines/simd/instruction_set.hpp"
#include "engines/sparse/sparse_engine.hpp"
#include "formats/library.hpp"
#include "support/engines.hpp"

namespace lifescope::testing {
namespace {

TEST_SUITE_BEGIN("cpu");

constexpr Bytes plenty = Bytes::mebibytes(1024);

std::unique_ptr<Engine> sparseEngine(const Grid& grid, const Rule& rule) {
    return std::make_unique<SparseEngine>(grid, rule, ThreadCount{2}, plenty);
}

std::unique_ptr<Engine> holding(const Pattern& cells, int threads = 1, Bytes limit = plenty,
                                const Rule& rule = {}) {
    auto engine = std::make_unique<SparseEngine>(Grid{}, rule, ThreadCount{threads}, limit);
    engine->paint(cells, Ink::live);
    return engine;
}

TEST_CASE("the sparse engine passes the engine suite with every instruction set here") {
    for (const InstructionSet set : InstructionSet::available()) {
        INFO(set.name());
        const ForcedInstructionSet forced(set);
        SparseEngine engine({}, {}, {2}, plenty);
        checkAllNeighbourhoods(engine);
        checkSoup(engine, 1, {1, 1, 2, 3, 4, 9, 33, 101});
        checkEditing(engine);
        checkDensities(engine);
        checkShapedSoups(engine);
        Dice dice(6);
        for (const Rule& rule :
             {Rule::of("1357", "1357"), dice.lopsidedRule(), ruleOf("B2/S34H"), dice.anyRule()}) {
            SparseEngine other({}, rule, {2}, plenty);
            checkAllNeighbourhoods(other);
            checkSoup(other, 2, {1, 40});
        }
        checkStates(sparseEngine, std::array{Grid{}, Grid{}, parseGrid("T0,70")});
    }
}

TEST_CASE("scattered cells wake little more than their own tiles") {
    Dice dice(8);
    Pattern cells;
    for (int count = 0; count < 2000; ++count) cells.add(dice.pointIn(Rect::centred({1'000'000, 1'000'000})));
    SparseEngine engine({}, {}, {1}, Bytes::mebibytes(8));
    engine.paint(cells, Ink::live);
    engine.step({1});
    CHECK(engine.tileCount() < 2300);
    CHECK(engine.population() == 0);
}

TEST_CASE("B0 holds the cells that differ from the background, from a generation of either parity") {
    for (const char* text : {"B0123478/S01234678", "B026/S3", "B03nj4-ntq/S1e2cak"}) {
        for (const Grid& grid : {Grid{}, parseGrid("T50,0")}) {
            const auto engine = sparseEngine(grid, ruleOf(text));
            checkSoup(*engine, 2, {1, 1, 7, 30});
            engine->restartAt({7});
            checkEditing(*engine);
            checkDensities(*engine);
        }
    }
}

TEST_CASE("tubes and strips are exact, however narrow, and wherever their edges fall in a tile") {
    std::uint64_t seed = 0;
    for (const Rule& rule : {Rule{}, Dice(2).lopsidedRule(), ruleOf("LifeHistory")})
        for (const char* grid :
             {"T0,1", "T3,0", "T0,17", "T64,0", "T0,65", "T129,0", "P0,1", "P5,0", "P0,64", "P131,0"})
            checkSoup(*sparseEngine(parseGrid(grid), rule), ++seed, {1, 2, 9, 60});
    for (const char* grid : {"T70,0", "P0,70"}) {
        const auto engine = sparseEngine(parseGrid(grid), {});
        checkEditing(*engine);
        checkDensities(*engine);
    }
    const auto tube = sparseEngine(parseGrid("T100,0"), {});
    tube->paint(glider(), Ink::live);
    tube->step({4000});
    CHECK(tube->readAll() == translated(glider(), {0, 1000}));
}

TEST_CASE("sleeping cells wake exactly, whatever the steps and edits") {
    Dice dice(7);
    const auto dense = factory().make(EngineKind::cpu, bounded(2048, 2048), {});
    const auto sparse = holding({}, 3);
    for (int round = 0; round < 500; ++round) {
        CAPTURE(round);
        const Pattern stencil = Soup{dice.seed()}.fill(
            Rect::at(dice.pointIn({-200, -200, 200, 200}), {dice.between(1, 30), dice.between(1, 30)}));
        const Ink ink = dice.oneIn(4) ? Ink::dead : Ink::live;
        const bool edits = dice.oneIn(3);
        const Generations count{static_cast<std::uint64_t>(dice.oneIn(2) ? 1 : dice.between(0, 12))};
        for (Engine* engine : {dense.get(), sparse.get()}) {
            if (edits) engine->paint(stencil, ink);
            engine->step(count);
        }
        REQUIRE(sparse->readAll() == dense->readAll());
    }
}

TEST_CASE("an edit whose next generation matches the one before it is not mistaken for ash") {
    // A block less one cell grows back at once; a cell beside nothing dies at once.
    const Pattern block{{0, 0}, {1, 0}, {0, 1}, {1, 1}};
    const auto engine = holding(block);
    engine->step({16});
    engine->paint({{0, 0}}, Ink::dead);
    engine->paint({{30, 30}}, Ink::live);
    for (int generation = 0; generation < 4; ++generation) {
        engine->step({1});
        CHECK(engine->readAll() == block);
    }
}

TEST_CASE("known histories come out right") {
    const auto populationAt = [](const char* name, std::uint64_t generation) {
        const auto engine = holding(*builtInPattern(name).cells.expanded());
        engine->step({generation});
        return engine->population();
    };
    CHECK(populationAt("r-pentomino", 1103) == 116);
    CHECK(populationAt("acorn", 5206) == 633);
    for (const std::uint64_t periods : {1, 10, 333})
        CHECK(populationAt("gosper-gun", 30 * periods) == 36 + 5 * periods);
}

TEST_CASE("any number of threads gives the plane one result") {
    const Pattern soup = Soup{8}.fill(Rect::centred({1500, 1100}));
    const auto dense = factory().make(EngineKind::cpu, bounded(2048, 2048), {});
    dense->paint(soup, Ink::live);
    dense->step({203});
    for (const int threads : {1, 2, 5}) {
        const auto engine = holding(soup, threads);
        engine->step({203});
        CHECK(engine->readAll() == dense->readAll());
    }
}

TEST_CASE("a glider far out leaves no tiles behind it") {
    const Point far{Coordinate{1} << 40, -(Coordinate{1} << 59)};
    const auto engine = holding(translated(glider(), far));
    engine->step({400'000});
    CHECK(engine->readAll() == translated(glider(), far + Point{100'000, 100'000}));
    CHECK(engine->memory() < Bytes{30'000});
}

TEST_CASE("ash costs nothing, however long it runs") {
    const auto engine = holding({{-1, 0}, {0, 0}, {1, 0}});
    engine->step({(1ULL << 62) + 1});
    CHECK(engine->readAll() == Pattern{{0, -1}, {0, 0}, {0, 1}});
}

TEST_CASE("scattered cells are refused before they take more than the limit, and the memory is given back") {
    Pattern cells;
    for (Coordinate index = 0; index < 500; ++index) cells.add({index * 1000, index * 1000});
    const auto engine = holding(cells, 1, Bytes::mebibytes(1));
    const Bytes before = engine->memory();
    CHECK_SAYS(refusalOf([&] { engine->step({1}); }), "memory limit");
    CHECK(engine->memory() == before);
    CHECK(engine->readAll() == cells);
}

TEST_CASE("growth stops at the memory limit with a whole generation") {
    const Rule seeds = Rule::of("2", "");
    const Pattern start = Soup{1}.fill(Rect::centred({20, 20}));
    const auto engine = holding(start, 2, Bytes::mebibytes(1), seeds);
    Generations reached;
    CHECK_SAYS(refusalOf([&] {
                   while (reached < Generations{2000})
                       reached.count += engine->advance(1000, Seconds{1}).done.nearest<std::uint64_t>();
               }),
               "memory limit of 1 MiB");
    const auto dense = factory().make(EngineKind::cpu, bounded(4096, 4096), seeds);
    dense->paint(start, Ink::live);
    dense->step(reached);
    CHECK(reached > Generations{100});
    CHECK(engine->readAll() == dense->readAll());
}

TEST_CASE("a glider is stopped at the end of the coordinates") {
    const auto engine = holding(translated(glider(), {coordinateLimit - 200, 0}));
    CHECK_SAYS(refusalOf([&] { engine->step({2000}); }), "2^60");
    CHECK(engine->population() == 5);
}

TEST_CASE("the sparse engine never shows part of a generation") {
    checkSlicing(*holding({}));
}

}  // namespace
}  // namespace lifescope::testing
