#include "core/cell_algebra.hpp"
#include "core/text.hpp"
#include "engines/plane/plane_engine.hpp"
#include "formats/library.hpp"
#include "support/engines.hpp"

namespace lifescope::testing {
namespace {

TEST_SUITE_BEGIN("hashlife");

constexpr Bytes plenty = Bytes::mebibytes(1024);

std::unique_ptr<Engine> hashLife(const Grid& /*grid*/, const Rule& rule) {
    return std::make_unique<HashLifeEngine>(rule, ThreadCount{2}, plenty);
}

void runTo(Engine& engine, const BigInteger& goal, Seconds slice = Seconds{1}) {
    while (engine.generation().number < goal) engine.advance(goal - engine.generation().number, slice);
}

Pattern sparseAfter(const Pattern& cells, const Rule& rule, const Generation& end) {
    SparseEngine engine({}, rule, {2}, plenty);
    engine.paint(cells, Ink::live);
    runTo(engine, end.number);
    return engine.readAll();
}

TEST_CASE("HashLife passes the engine suite, by itself and with the tiles") {
    for (const EngineKind kind : {EngineKind::hashlife, EngineKind::automatic}) {
        const auto engine = factory().make(kind, {}, {});
        checkAllNeighbourhoods(*engine);
        checkSoup(*engine, 1, {1, 1, 2, 3, 4, 9, 33, 101});
        checkEditing(*engine);
        checkDensities(*engine);
        checkShapedSoups(*engine);
        checkSlicing(*engine);
    }
}

TEST_CASE("HashLife runs every family of rules") {
    Dice dice(6);
    for (const Rule& rule :
         {Rule::of("1357", "1357"), dice.lopsidedRule(), ruleOf("B2/S34H"), dice.anyRule()}) {
        const auto engine = hashLife({}, rule);
        checkAllNeighbourhoods(*engine);
        checkSoup(*engine, 2, {1, 40, 64});
    }
    checkStates(hashLife, std::array{Grid{}});
    for (const char* text : {"B0123478/S01234678", "B026/S3"}) {
        const auto engine = hashLife({}, ruleOf(text));
        checkSoup(*engine, 2, {1, 1, 7, 32, 32});
        engine->restartAt({7});
        checkEditing(*engine);
        checkDensities(*engine);
    }
}

TEST_CASE("a glider is exactly in place after 10^60 generations, and is drawn there") {
    for (const EngineKind kind : {EngineKind::hashlife, EngineKind::automatic}) {
        const auto engine = factory().make(kind, {}, {});
        engine->paint(glider(), Ink::live);
        runTo(*engine, parseCount("1e60"));
        const BigPoint there{parseCount("25e58"), parseCount("25e58")};
        CHECK(engine->gather(std::nullopt) == translated(Cells(glider()), there));
        CHECK(engine->extent() == BigRect::at(there, {3, 3}));

        const auto litAt = [&](Scale scale) {
            const ViewRequest request{
                {3, 3}, {there.x >> scale.level, there.y >> scale.level}, {{scale, {0, 0, 3, 3}, {}}}};
            const DensityImage image = engine->render(request, Delivery::inMemory).inMemory;
            Pattern lit;
            for (Coordinate pixel = 0; pixel < 9; ++pixel)
                if (image.pixels()[pixel].live != 0) lit.add(Point{pixel % 3, pixel / 3});
            return lit;
        };
        CHECK(litAt({0}) == glider());
        for (const int level : {5, 40, 150, 500}) CHECK(litAt({level}) == Pattern{{0, 0}});
    }
}

TEST_CASE("a gun has made five cells for each thirty generations, however many") {
    HashLifeEngine engine({}, {1}, plenty);
    engine.apply(builtInPattern("gosper-gun").cells, Ink::live);
    const BigInteger gliders = BigInteger(1) << 100;
    runTo(engine, 30 * gliders);
    CHECK(engine.population() == 36 + 5 * gliders);
}

TEST_CASE(
    "in a table so small that it is always collecting, with pictures and changes of mind, it is right") {
    for (const char* text : {"B3/S23", "LifeHistory"}) {
        const Rule rule = ruleOf(text);
        const Pattern start = Soup{4}.fill(Rect::centred({300, 300}));
        const Bytes limit{rule.digits() * std::uint64_t{300'000}};
        HashLifeEngine engine(rule, {2}, limit);
        engine.paint(start, Ink::live);
        Dice dice(5);
        Bytes most;
        int collections = 0;
        for (DensityImage image({20, 20}); engine.generation() < Generation{3000};) {
            const Bytes before = engine.memory();
            engine.advance(dice.oneIn(30) ? dice.between(1, 100) : 1024, Seconds{0});
            if (dice.oneIn(20)) engine.reduce({{3}, Rect::centred(image.size()), {}}, image);
            most = std::max(most, engine.memory());
            collections += engine.memory() < before ? 1 : 0;
        }
        CHECK(collections > 5);
        CHECK(most.count < 2 * limit.count);
        CHECK(engine.readAll() == sparseAfter(start, rule, engine.generation()));
    }
}

TEST_CASE("what cannot fit stops at a whole generation") {
    const Rule seeds = Rule::of("2", "");
    const Pattern start = Soup{1}.fill(Rect::centred({20, 20}));
    for (const EngineKind kind : {EngineKind::hashlife, EngineKind::automatic}) {
        EngineFactory tight({.memoryLimit = Bytes::mebibytes(1)});
        const auto engine = tight.make(kind, {}, seeds);
        engine->paint(start, Ink::live);
        CHECK_SAYS(refusalOf([&] { runTo(*engine, 1 << 20); }), "memory limit of 1 MiB");
        CHECK(engine->generation() > Generation{300});
        CHECK(engine->readAll() == sparseAfter(start, seeds, engine->generation()));
    }
}

TEST_CASE("a long leap says how far it has got, and what is learnt outlives a restart") {
    HashLifeEngine engine({}, {1}, plenty);
    const auto callsToRun = [&] {
        engine.restartAt({});
        engine.seed({1}, {512, 512});
        int calls = 1;
        for (BigInteger before; engine.advance(4096, Seconds{0}).done == 0; ++calls) {
            REQUIRE(engine.underWay() >= before);
            REQUIRE((before = engine.underWay()) < 4096);
        }
        return calls;
    };
    CHECK(callsToRun() > 10);
    CHECK(callsToRun() == 1);
}

/// What a referee makes of engines that take so long for a generation, as a multiple of the better one's
/// time.
double raceOf(double horizon, const std::function<Seconds(double at)>& tiles,
              const std::function<Seconds(double at, double leap)>& tree) {
    const auto timeOf = [&](Referee referee, bool listened) {
        const Referee::CountTiles count = [] { return 1000; };
        Seconds total{};
        for (double at = 0; at < horizon;) {
            const bool onTiles = referee.inCharge() == EngineKind::sparse;
            const double done = std::min(
                horizon - at, onTiles ? std::ceil(referee.slice() / tiles(at))
                                      : std::exp2(std::min(referee.longestLeap(count), std::ilogb(at + 16))));
            const Seconds cost = done * (onTiles ? tiles(at) : tree(at, done));
            referee.charge(cost);
            total += cost;
            at += done;
            if (!referee.callsForChange(done, horizon - at, count) || !listened) continue;
            referee.change(Seconds{1e-3});
            total += Seconds{1e-3};
        }
        return total;
    };
    return timeOf(Referee(), true) /
           std::min(timeOf(Referee(), false), timeOf(Referee(EngineKind::hashlife), false));
}

TEST_CASE("the referee loses little to whichever engine is the better") {
    const auto steady = [](double) { return Seconds{3e-5}; };
    const auto dyingDown = [](double at) { return Seconds{3e-5 / (1 + at / 2000) + 2e-6}; };
    for (const double horizon : {1e4, 1e5, 1e6, 1e7}) {
        CAPTURE(horizon);
        CHECK(raceOf(horizon, steady, [](double, double) { return Seconds{1e-4}; }) < 1.3);
        CHECK(raceOf(horizon, steady,
                     [](double, double leap) { return Seconds{5e-3 / std::max(leap, 200.0)}; }) < 1.3);
        CHECK(raceOf(horizon, dyingDown, [&](double at, double leap) {
                  return at < 1e4 ? 2 * dyingDown(at) : Seconds{1e-3 / leap};
              }) < 1.3);
    }
}

}  // namespace
}  // namespace lifescope::testing
