#include "support/engines.hpp"

#include <cmath>

#include "engines/gpu/gpu_engine.hpp"
#include "engines/reference_engine.hpp"

namespace lifescope::testing {
namespace {

/// Where a test may put cells.
Rect playground(const Grid& grid) {
    return grid.finite() ? grid.bounds() : Rect{-150, -90, 131, 77};
}

Pattern referenceAfter(const Pattern& cells, const Engine& engine, Generations count) {
    return testing::referenceAfter(cells, engine.grid(), engine.rule(), count);
}

std::string describe(const Engine& engine) {
    const Grid& grid = engine.grid();
    return fmt::format("{} on {}x{} {}", engine.rule().text(), grid.size.width, grid.size.height,
                       nameIn(topologyNames, grid.topology));
}

/// Each of the two against cells counted one by one.
void checkPatch(Engine& engine, const Pattern& live, const Pattern& changing, const DensityPatch& patch) {
    CAPTURE(patch.scale.level);
    CAPTURE(patch.squares);
    const Size size{patch.destination.x + patch.squares.width(),
                    patch.destination.y + patch.squares.height()};
    DensityImage image(size);
    engine.reduce(patch, image);
    for (const auto& [cells, channel] :
         {std::pair{&live, &Densities::live}, {&changing, &Densities::changing}}) {
        std::vector<std::uint64_t> counts(size.area());
        cells->forEachCell([&](Point cell) {
            const Point square =
                Rect::at(cell - engine.grid().anchor(), {1, 1}).coarsened(patch.scale.square()).corner();
            const Point pixel = square - patch.squares.corner() + patch.destination;
            if (patch.squares.contains(square)) ++counts[pixel.y * size.width + pixel.x];
        });
        const auto expected = [area = std::exp2(2 * patch.scale.level)](std::uint64_t count) {
            return static_cast<Density>(std::min(std::ceil(256 * static_cast<double>(count) / area), 255.0));
        };
        const bool ofLive = cells == &live;
        CAPTURE(ofLive);
        CHECK(std::ranges::equal(image.pixels(), counts, {}, channel, expected));
    }
}

void checkEveryScale(Engine& engine, Dice& dice) {
    const Pattern live = engine.readAll();
    const Pattern future = referenceAfter(live, engine, {2});
    Pattern changing = without(live, future);
    changing.add(without(future, live));
    const Rect area = playground(engine.grid()).widened({9, 9}).intersected(engine.grid().bounds());
    for (Scale scale = coarsestFiniteScale; scale.level >= 0; --scale.level) {
        const Rect all = area.moved(-engine.grid().anchor()).coarsened(scale.square());
        checkPatch(engine, live, changing, {scale, dice.rectIn(all), {3, 2}});
        checkPatch(engine, live, changing, {scale, all, {}});
    }
    CHECK(engine.readAll() == live);
}

}  // namespace

Pattern referenceAfter(const Pattern& cells, const Grid& grid, const Rule& rule, Generations count) {
    const Rect bounds = cells.bounds();
    const Coordinate room = 2 * static_cast<Coordinate>(count.count) + 4;
    const Point offset = grid.finite() ? Point{} : bounds.centre();
    ReferenceEngine reference(grid.finite() ? grid : bounded(bounds.width() + room, bounds.height() + room),
                              rule);
    reference.paint(translated(cells, -offset), Ink::live);
    reference.step(count);
    return translated(reference.readAll(), offset);
}

EngineOn onKernel(const KernelRecipe& recipe) {
    return [recipe](const Grid& grid, const Rule& rule) {
        return std::make_unique<GpuEngine>(grid, rule, factory().context(),
                                           KernelSource{std::bind_front(recipe.compile, grid.topology)});
    };
}

void checkAllNeighbourhoods(Engine& engine) {
    INFO(describe(engine));
    // Five apart, so that they fall on every plane of a block.
    const auto centreOf = [](int index) { return Point{index % 32 * 5 - 78, index / 32 * 5 - 38}; };
    Pattern cells;
    for (int index = 0; index < 512; ++index)
        for (int bit = 0; bit < 9; ++bit)
            if ((index >> bit & 1) != 0) cells.add(centreOf(index) + Point{bit % 3 - 1, bit / 3 - 1});
    engine.clear();
    engine.paint(cells, Ink::live);
    engine.step({1});
    const Pattern next = engine.readAll();
    int wrong = 0;
    for (unsigned index = 0; index < 512; ++index)
        wrong += next.contains(centreOf(static_cast<int>(index))) !=
                         engine.rule().next((index & 16) != 0, std::popcount(index & ~16U))
                     ? 1
                     : 0;
    CHECK(wrong == 0);
}

void checkSoup(Engine& engine, std::uint64_t seed, std::initializer_list<std::uint64_t> steps) {
    INFO(describe(engine), ", seed ", seed);
    const Soup soup{seed, seed % 2 == 0 ? 0.5 : 0.37};
    const Size size = playground(engine.grid()).size();
    engine.seed(soup, size);
    Pattern expected = soup.fill(Rect::centred(size));
    REQUIRE(engine.readAll() == expected);
    for (const std::uint64_t count : steps) {
        CAPTURE(count);
        engine.step({count});
        expected = referenceAfter(expected, engine, {count});
        REQUIRE(engine.readAll() == expected);
        CHECK(engine.population() == expected.population());
    }
}

void checkAwkwardSizes(const EngineOn& make) {
    std::uint64_t seed = 0;
    for (const Topology topology : {Topology::torus, Topology::bounded})
        for (const Size size : {Size{1, 1},
                                {2, 1},
                                {1, 7},
                                {3, 3},
                                {39, 24},
                                {33, 33},
                                {127, 9},
                                {128, 8},
                                {129, 65},
                                {256, 64},
                                {255, 131},
                                {257, 16},
                                {1000, 7},
                                {5, 700},
                                {2048, 5},
                                {2051, 40}})
            checkSoup(*make({topology, size}, {}), ++seed, {1, 2, 3, 4, 9, 33, 101});
}

void checkRules(const EngineOn& make, int randomRules) {
    // Under Replicator every cell feels every wrong one, and nothing dies down.
    std::vector rules{Rule::of("1357", "1357"), Rule::of("0123478", "01234678"), Rule::of("026", "3")};
    for (Dice dice(1); randomRules > 0; --randomRules) rules.push_back(dice.rule());
    for (const Rule& rule : rules) {
        for (const Grid& grid : {torus(163, 85), bounded(255, 87)}) {
            const auto engine = make(grid, rule);
            checkAllNeighbourhoods(*engine);
            checkSoup(*engine, 7, {1, 70});
        }
    }
    const auto engine = make(torus(5, 3), rules[0]);
    checkSoup(*engine, 2, {200});
    engine->setRule({});
    checkSoup(*engine, 4, {5});
}

void checkEditing(Engine& engine) {
    INFO(describe(engine));
    Dice dice(2);
    const Rect area = playground(engine.grid());
    engine.clear();
    CHECK(engine.extent().empty());
    Pattern expected;
    for (int round = 0; round < 40; ++round) {
        const Pattern stencil = Soup{dice.seed(), 0.4}.fill(dice.rectIn(area));
        const Ink ink = dice.oneIn(3) ? Ink::dead : Ink::live;
        const std::uint64_t before = engine.fingerprint();
        const Pattern old = expected;
        engine.paint(stencil, ink);
        ink == Ink::live ? expected.add(stencil) : void(expected = without(expected, stencil));
        CHECK((engine.fingerprint() == before) == (expected == old));

        const Generations count{static_cast<std::uint64_t>(dice.between(0, 5))};
        engine.step(count);
        expected = referenceAfter(expected, engine, count);
        const Rect region = dice.rectIn(area.widened({70, 70}));
        REQUIRE(engine.read(region) == cropped(expected, region));
        CHECK(engine.extent() == expected.bounds());
    }
    CHECK(engine.readAll() == expected);
}

void checkDensities(Engine& engine) {
    INFO(describe(engine));
    Dice dice(3);
    const Rect area = playground(engine.grid());
    for (const double density : {1.0, 0.5, 0.002}) {
        engine.seed({5, density}, area.size());
        // So that a GPU's gap has cells in it, which must not be counted.
        if (density == 0.5) engine.step({5});
        checkEveryScale(engine, dice);
    }
    // Whatever was remembered must be forgotten: for an edit at the seams, another rule, and steps of any
    // length.
    engine.paint(line(area.corner(), area.corner() + Point{20, 0}), Ink::live);
    engine.paint(line(area.corner() + Point{3, 16}, area.corner() + Point{20, 16}), Ink::live);
    checkEveryScale(engine, dice);
    engine.setRule(Rule::of("36", "125"));
    checkEveryScale(engine, dice);
    engine.setRule({});
    for (const std::uint64_t count : {1, 1, 61}) {
        engine.step({count});
        checkEveryScale(engine, dice);
    }
}

void checkShapedSoups(Engine& engine) {
    INFO(describe(engine));
    const Size size = playground(engine.grid()).size();
    const auto picture = std::make_shared<Shades>(Shades{{3, 2}, {0, 80, 255, 255, 10, 160}});
    for (const SoupKind kind :
         {SoupKind::uniform, SoupKind::continents, SoupKind::gradient, SoupKind::blobs, SoupKind::picture}) {
        for (const auto& [name, symmetry] : soupSymmetryNames) {
            if (needsSquare(symmetry) && size.width != size.height) continue;
            const Soup soup{0x1234567890, 0.6, kind, symmetry, picture};
            engine.seed(soup, size);
            CHECK(engine.readAll() == soup.fill(Rect::centred(size)));
        }
    }
}

void checkSlicing(Engine& engine) {
    INFO(describe(engine));
    const Size size = engine.grid().finite() ? engine.grid().size : Size{8192, 4096};
    const Rect window = Rect::at(Rect::centred(size).corner() + Point{100, 100}, {200, 200});
    engine.seed({9}, size);
    const Pattern start = engine.read(window);
    // With no time to spend, a pass is left part done, and must not show.
    REQUIRE(engine.advance({32}, Seconds{0}).done.count == 0);
    CHECK(engine.read(window) == start);
    // Nor may a picture spoil the pass.
    DensityImage image({100, 100});
    engine.reduce({{2}, Rect::at({}, image.size()), {}}, image);
    engine.step({32});
    CHECK(engine.read(window.widened({-32, -32})) ==
          cropped(testing::referenceAfter(start, {}, {}, {32}), window.widened({-32, -32})));
    engine.seed({9}, size);
    engine.advance({32}, Seconds{0});

    // An edit must not be lost under the rows that were already stepped.
    const Pattern stroke = line(window.corner(), window.centre());
    engine.paint(stroke, Ink::live);
    const Pattern edited = engine.read(window);
    engine.advance({32}, Seconds{0});
    engine.step({3});
    const Rect inner = window.widened({-3, -3});
    CHECK(without(stroke, edited).empty());
    CHECK(engine.read(inner) == cropped(testing::referenceAfter(edited, {}, {}, {3}), inner));
}

void checkFiniteEngine(const EngineOn& make, int randomRules) {
    checkAllNeighbourhoods(*make(torus(200, 100), {}));
    checkAwkwardSizes(make);
    checkRules(make, randomRules);
    for (const Grid& grid : {torus(301, 203), bounded(256, 64)}) checkEditing(*make(grid, {}));
    for (const Grid& grid : {torus(301, 203), bounded(260, 260)}) checkShapedSoups(*make(grid, {}));
    for (const Grid& grid : {torus(1301, 275), bounded(37, 1030)}) checkDensities(*make(grid, {}));
}

void checkLargeSoup(Engine& engine, Generations count) {
    INFO(describe(engine));
    const Grid& grid = engine.grid();
    const auto other = factory().make(EngineKind::cpu, grid, engine.rule());
    engine.seed({11}, grid.size);
    other->seed({11}, grid.size);
    const Pattern start = engine.readAll();
    engine.step(count);
    for (std::uint64_t done = 0; done < count.count; ++done) other->step({1});
    const Pattern end = engine.readAll();
    CHECK(end == other->readAll());

    const Coordinate reach = 2 * static_cast<Coordinate>(count.count) + 100;
    for (const Point centre : {Point{}, grid.anchor()}) {
        const auto around = [&](const Pattern& cells, Coordinate side) {
            Pattern part;
            for (const auto& [piece, moved] : grid.piecesOf(Rect::centred({side, side}).moved(centre)))
                part.add(translated(cropped(cells, piece), -moved - centre));
            return part;
        };
        if (centre != Point{} && !grid.wraps()) continue;
        CHECK(around(end, 100) == cropped(testing::referenceAfter(around(start, reach), bounded(reach, reach),
                                                                  engine.rule(), count),
                                          Rect::centred({100, 100})));
    }
}

}  // namespace lifescope::testing
