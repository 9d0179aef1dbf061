#include "support/engines.hpp"

#include <cmath>

#include "engines/gpu/gpu_engine.hpp"
#include "engines/reference_engine.hpp"

namespace lifescope::testing {
namespace {

/// Where a test may put cells.
Rect playground(const Grid& grid) {
    return grid.finite() ? grid.bounds() : Rect{-150, -90, 131, 77}.intersected(grid.bounds());
}

Pattern referenceAfter(const Pattern& cells, const Engine& engine, Generations count) {
    return testing::referenceAfter(cells, engine.grid(), engine.rule(), count, engine.generation());
}

std::string describe(const Engine& engine) {
    return ruleText(engine.rule(), engine.grid());
}

/// Each of the two against cells counted one by one.
void checkPatch(Engine& engine, const Pattern& live, const Pattern& accented, const DensityPatch& patch) {
    CAPTURE(patch.scale.level);
    CAPTURE(patch.squares);
    const Size size{patch.destination.x + patch.squares.width(),
                    patch.destination.y + patch.squares.height()};
    DensityImage image(size);
    engine.reduce(patch, image);
    for (const auto& [cells, channel] :
         {std::pair{&live, &Densities::live}, {&accented, &Densities::accent}}) {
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
        if (!ofLive && engine.rule().states > 2 && patch.scale.level == 0) {
            const Pattern all = engine.readAll();
            for (Coordinate y = 0; y < patch.squares.height(); ++y)
                for (Coordinate x = 0; x < patch.squares.width(); ++x)
                    counts[(patch.destination.y + y) * size.width + patch.destination.x + x] =
                        all.stateAt(engine.grid().anchor() + patch.squares.corner() + Point{x, y});
            CHECK(std::ranges::equal(image.pixels(), counts, {}, channel));
            continue;
        }
        CAPTURE(ofLive);
        CHECK(std::ranges::equal(image.pixels(), counts, {}, channel, expected));
    }
}

void checkEveryScale(Engine& engine, Dice& dice) {
    const Pattern all = engine.readAll();
    const Rule& rule = engine.rule();
    const Pattern live = restated(all, [&](State state) { return rule.isLive(state) ? 1 : 0; });
    const Pattern compared =
        rule.states == 2 ? referenceAfter(live, engine, {2}) : restated(all, [](State) { return 1; });
    Pattern accented = without(live, compared);
    accented.add(without(compared, live));
    const Rect area = playground(engine.grid()).widened({9, 9}).intersected(engine.grid().bounds());
    for (Scale scale = coarsestFiniteScale; scale.level >= 0; --scale.level) {
        const Rect whole = area.moved(-engine.grid().anchor()).coarsened(scale.square());
        checkPatch(engine, live, accented, {scale, dice.rectIn(whole), {3, 2}});
        checkPatch(engine, live, accented, {scale, whole, {}});
    }
    CHECK(engine.readAll() == all);
}

}  // namespace

Pattern referenceAfter(const Pattern& cells, const Grid& grid, const Rule& rule, Generations count,
                       const Generation& from) {
    const Rect bounds = cells.bounds();
    const Coordinate room = 2 * static_cast<Coordinate>(count.count) + 4;
    const Point offset{grid.size.width == 0 ? bounds.centre().x : 0,
                       grid.size.height == 0 ? bounds.centre().y : 0};
    const Size size{grid.size.width == 0 ? bounds.width() + room : grid.size.width,
                    grid.size.height == 0 ? bounds.height() + room : grid.size.height};
    ReferenceEngine reference({grid == Grid{} ? Topology::torus : grid.topology, size, grid.shift}, rule);
    // B0 runs as written, on the true background, which is taken away again afterwards.
    const auto againstBackground = [&](const Pattern& some, const Generation& when) {
        const bool lit = !grid.finite() && rule.fillsTheVoid() && (!rule.flashes() || when.number.odd());
        return lit ? without(Soup{.density = 1}.fill(reference.grid().bounds()), some) : some;
    };
    reference.paint(againstBackground(translated(cells, -offset), from), Ink::live);
    reference.step(count);
    return translated(againstBackground(reference.readAll(), from + count.count), offset);
}

EngineOn onKernel(const std::function<KernelRecipe(const Rule&)>& recipeFor) {
    // Compiling takes longer than most tests.
    const auto kernels =
        std::make_shared<std::map<std::pair<std::string, bool>, std::shared_ptr<const Kernel>>>();
    return [=](const Grid& grid, const Rule& rule) {
        const auto context = factory().context();
        auto& kernel = (*kernels)[{rule.text(), grid.hasDeadEdges()}];
        if (!kernel) kernel = recipeFor(rule).compile(grid.topology, rule);
        return std::make_unique<GpuEngine>(grid, rule, context, KernelSource{kernel});
    };
}

EngineOn onKernel(const KernelRecipe& recipe) {
    return onKernel([recipe](const Rule&) { return recipe; });
}

void checkAllNeighbourhoods(Engine& engine) {
    INFO(describe(engine));
    // Five apart, so that they fall on every plane of a block.
    const auto centreOf = [](int index) { return Point{index % 32 * 5 - 78, index / 32 * 5 - 38}; };
    Pattern cells;
    for (int index = 0; index < 512; ++index)
        for (int bit = 0; bit < 9; ++bit)
            if ((index >> bit & 1) != 0) cells.add(centreOf(index) + Point{1 - bit % 3, 1 - bit / 3});
    engine.restartAt({});
    engine.paint(cells, Ink::live);
    engine.step({1});
    const Pattern next = engine.readAll();
    int wrong = 0;
    const Rule held =
        engine.grid().finite() ? engine.rule() : engine.rule().againstBackground(Rule::Parity::even);
    for (int index = 0; index < 512; ++index)
        wrong += (next.stateAt(centreOf(index)) == 1) != held.table[index] ? 1 : 0;
    CHECK(wrong == 0);
}

void checkSoup(Engine& engine, std::uint64_t seed, std::initializer_list<std::uint64_t> steps) {
    INFO(describe(engine), ", seed ", seed);
    const Soup soup{seed, seed % 2 == 0 ? 0.5 : 0.37};
    const Size size = playground(engine.grid()).size();
    engine.seed(soup, size);
    Pattern expected = soup.fill(Rect::centred(size));
    REQUIRE(engine.readAll() == expected);
    if (engine.rule().states > 2) {
        expected = Dice(seed).cellsIn(Rect::centred(size), engine.rule());
        engine.clear();
        engine.paint(expected, Ink::live);
    }
    for (const std::uint64_t count : steps) {
        CAPTURE(count);
        expected = referenceAfter(expected, engine, {count});
        engine.step({count});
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
    std::vector rules{Rule::of("1357", "1357"), Rule::of("0123478", "01234678"), ruleOf("B2/S34H")};
    Dice dice(1);
    // A kernel that mirrors or transposes its cells cannot pass these two.
    rules.push_back(dice.lopsidedRule(Neighbourhood::vonNeumann));
    rules.push_back(dice.lopsidedRule());
    for (; randomRules > 0; --randomRules) rules.push_back(dice.anyRule());
    for (const Rule& rule : rules) {
        for (const Grid& grid : {torus(163, 85), bounded(255, 87)}) {
            const auto engine = make(grid, rule);
            checkAllNeighbourhoods(*engine);
            checkSoup(*engine, 7, {1, 70});
        }
    }
    checkSoup(*make(torus(5, 3), rules[0]), 2, {200});
}

void checkStates(const EngineOn& make, std::span<const Grid> grids) {
    for (std::size_t turn = 0; const char* text : {"/2/3", "345/2/4", "23/23/7", "2/13/21", "34/2-a3/256",
                                                   "LifeHistory", "B2/S34HHistory", "B36/S23Super"}) {
        const auto engine = make(grids[turn++ % grids.size()], ruleOf(text));
        checkSoup(*engine, 3, {1, 2, 9, 70});
        if (turn % 3 != 2) continue;
        checkEditing(*engine);
        checkDensities(*engine);
        checkShapedSoups(*engine);
    }
}

void checkGluedGrids(const EngineOn& make) {
    std::uint64_t seed = 0;
    for (const Rule& rule : {Rule::of("1357", "1357"), Dice(1).lopsidedRule(Neighbourhood::vonNeumann),
                             ruleOf("345/2/4"), ruleOf("2/13/21")}) {
        for (const char* grid : {"T128+7,16", "T131-50,9", "T256,24+5", "T3,70-69", "K128*,64", "K37*,3",
                                 "K256,40*", "K2,5*", "C128,32", "C61,90", "C1,1", "S128", "S77", "S2"})
            checkSoup(*make(parseGrid(grid), rule), ++seed, {1, 3, 70});
    }
    // The look ahead crosses the seams too.
    for (const char* grid : {"K150,140*", "S150"})
        checkDensities(*make(parseGrid(grid), Rule::of("1357", "1357")));
}

void checkEditing(Engine& engine) {
    INFO(describe(engine));
    Dice dice(2);
    const Rect area = playground(engine.grid());
    engine.clear();
    CHECK(engine.extent().empty());
    Pattern expected;
    for (int round = 0; round < 24; ++round) {
        const Pattern stencil = dice.cellsIn(dice.rectIn(area), engine.rule());
        const std::uint64_t before = engine.fingerprint();
        const Pattern old = expected;
        const Pattern covered = under(expected, stencil);
        engine.paint(covered, Ink::dead);
        expected = without(expected, covered);
        if (!dice.oneIn(3)) {
            engine.paint(stencil, Ink::live);
            expected.add(stencil);
        }
        CHECK((engine.fingerprint() == before) == (expected == old));

        const Generations count{static_cast<std::uint64_t>(dice.between(0, 5))};
        expected = referenceAfter(expected, engine, count);
        engine.step(count);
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
    // Whatever was remembered must be forgotten: for an edit at the seams, and steps of any length.
    engine.clear();
    engine.paint(dice.cellsIn(area, engine.rule()), Ink::live);
    checkEveryScale(engine, dice);
    engine.paint(line(area.corner(), area.corner() + Point{20, 0}), Ink::dead);
    engine.paint(line(area.corner() + Point{3, 16}, area.corner() + Point{20, 16}), Ink::dead);
    checkEveryScale(engine, dice);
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
    REQUIRE(engine.advance({32}, Seconds{0}).done == 0);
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
    checkStates(make, std::array{torus(163, 85), bounded(255, 87), torus(256, 64)});
    checkGluedGrids(make);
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
