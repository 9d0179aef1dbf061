#include "formats/library.hpp"
#include "support/sandbox.hpp"
#include "support/viewing.hpp"

namespace lifescope::testing {
namespace {

TEST_SUITE_BEGIN("viewer");

Pattern both(Pattern first, Pattern second) {
    first.add(std::move(second));
    return first;
}

TEST_CASE(
    "a selection moves, turns and flips over other cells without harming them, and all of it is undone") {
    for (const Grid& grid : {Grid{}, torus(24, 20)}) {
        const Pattern wall = line({5, -3}, {5, 6});
        const Pattern start = both(glider(), wall);
        TestViewer viewer({.grid = grid, .cells = start});
        viewer.drag(Tool::select, {-2, -1}, {3, 4});
        viewer.act({Action::shrinkSelection});
        CHECK(viewer.selection().region() == BigRect{0, 0, 3, 3});
        for (Coordinate x = 1; x <= 13; ++x) {
            viewer.act({Action::nudgeRight});
            REQUIRE(viewer.cells() == fitted(both(translated(glider(), {x, 0}), wall), grid));
        }
        viewer.act({Action::turnClockwise});
        CHECK(viewer.cells() ==
              fitted(both(translated(transformed(glider(), Symmetry::turnClockwise), {15, 0}), wall), grid));
        viewer.act({Action::flipUpDown, Action::flipLeftRight, Action::turnClockwise});
        CHECK(viewer.cells() == fitted(both(translated(glider(), {13, 0}), wall), grid));

        const std::size_t steps = viewer.frame().undoSteps;
        viewer.pointAt({14, 1});
        viewer.pointer().press(Tool::select);
        for (const Point cell : {Point{5, 1}, {0, -4}}) {
            viewer.pointAt(cell);
            viewer.settle();
        }
        viewer.pointer().release();
        viewer.settle();
        CHECK(viewer.cells() == both(translated(glider(), {-1, -5}), wall));
        CHECK(viewer.frame().undoSteps == steps + 1);
        while (viewer.frame().undoSteps != 0) viewer.act({Action::undo});
        CHECK(viewer.cells() == start);
        CHECK_FALSE(viewer.selection().region());
    }
}

TEST_CASE("four turns of an oblong come back, with its states, and an edge stops it") {
    const Rule rule = ruleOf("345/2/4");
    const Pattern cells = cellsOf("x = 0, y = 0, rule = 345/2/4\nABC.A$2.B2C!");
    TestViewer viewer({.grid = bounded(12, 12), .rule = rule, .cells = cells});
    viewer.act({Action::selectAll, Action::turnClockwise, Action::turnClockwise, Action::turnClockwise,
                Action::turnClockwise});
    CHECK(viewer.cells() == cells);
    viewer.act({Action::nudgeRight, Action::nudgeRight});
    CHECK_SAYS(viewer.message(), "edge");
    CHECK(viewer.cells() == translated(cells, {1, 0}));
}

TEST_CASE("a stamp is nudged and stepped, and lands by the paste mode") {
    const Pattern bar = line({0, 0}, {2, 0});
    const Pattern stamp{{-1, -1}, {1, 1}, {1, 0}};
    for (const auto& [presses, expected] : {std::pair{0, both(bar, stamp)},
                                            {1, both({{2, 0}}, stamp)},
                                            {2, Pattern{{0, 0}, {2, 0}, {-1, -1}, {1, 1}}}}) {
        TestViewer viewer({.cells = bar});
        for (int press = 0; press < presses; ++press) viewer.act({Action::nextBlend});
        viewer.hand().hold({stamp});
        viewer.act({Action::nudgeLeft, Action::nudgeDown});
        viewer.drag(Tool::pan, {1, -1}, {1, -1});
        CHECK(viewer.cells() == expected);
        viewer.act({Action::undo});
        CHECK(viewer.cells() == bar);
    }
    TestViewer viewer({});
    viewer.hand().hold(builtInPattern("glider"));
    viewer.act({Action::stepPhase, Action::stepPhase, Action::stepPhase});
    CHECK(viewer.hand().stamp() == referenceAfter(centred(glider()), {}, {}, {3}));
}

TEST_CASE("the forecast is what then happens, and tells an eater's one right lane") {
    for (const Grid& grid : {Grid{}, torus(200, 190), bounded(120, 120)}) {
        TestViewer viewer({.grid = grid, .cells = builtInPattern("gosper-gun").cells});
        viewer.hand().hold(builtInPattern("eater"));
        std::vector<Point> good;
        for (Point at{39, 30}; at.x < 50; ++at.x) {
            viewer.pointAt(at);
            viewer.settle();
            const Forecast& forecast = viewer.frame().trial->forecast;
            const Pattern placed = both(viewer.cells(), translated(*viewer.hand().stamp().expanded(), at));
            if (forecast.verdict == Forecast::Verdict::recovers) good.push_back(at);
            if (at.x % 6 != 0) continue;
            const Rect near = Rect::centred({100, 100});
            CHECK(cropped(forecast.future, near) ==
                  cropped(translated(without(referenceAfter(placed, grid, {}, {forecast.generations}),
                                             viewer.cells()),
                                     -at),
                          near));
        }
        REQUIRE(good.size() == 1);
        viewer.drag(Tool::pan, good[0], good[0]);
        viewer.runTo(300);
        const Pattern then = viewer.cells();
        viewer.runTo(330);
        CHECK(viewer.cells() == then);
    }
}

TEST_CASE("a pasted pattern brings its rule only to an empty world, and only if it states one") {
    TestViewer viewer({.rule = ruleOf("B36/S23")});
    viewer.paste(".O\n..O\nOOO");
    viewer.settle();
    CHECK(viewer.frame().rule == ruleOf("B36/S23"));
    viewer.paste("x = 2, y = 2, rule = /2/3\nBA$BA!");
    viewer.settle();
    CHECK(viewer.frame().rule == ruleOf("/2/3"));
    viewer.drag(Tool::pan, {0, 0}, {0, 0});
    CHECK(viewer.cells().highestState() == 2);
    viewer.paste("x = 3, y = 1, rule = Life\n3o!");
    viewer.settle();
    CHECK(viewer.frame().rule == ruleOf("/2/3"));
    CHECK_SAYS(viewer.message(), "is for B3/S23");

    viewer.carryOut(command::OpenClipboard{"[code]x = 3, y = 3, rule = B36/S23:T30,20 bo$2bo$3o![/code]"});
    CHECK(viewer.frame().grid == torus(30, 20));
    viewer.act({Action::newWorld});
    CHECK(viewer.state() == World{.rule = ruleOf("B36/S23")});
    viewer.act({Action::undo});
    CHECK(viewer.frame().population == 5);
}

TEST_CASE("the file in hand goes with its world, and no other world or program loses work to it") {
    const Sandbox sandbox;
    sandbox.write("a.rle", "3o!");
    TestViewer viewer({});
    viewer.carryOut(command::Open{sandbox / "a.rle"});
    CHECK(viewer.frame().file == sandbox / "a.rle");
    CHECK_FALSE(viewer.frame().unsaved);
    viewer.drag(Tool::draw, {0, 5}, {0, 5});
    CHECK(viewer.frame().unsaved);
    viewer.carryOut(command::Save{});
    CHECK_FALSE(viewer.frame().unsaved);
    CHECK(sandbox.world("a.rle").cells.population() == 4);
    viewer.act({Action::undo});
    CHECK(viewer.frame().unsaved);

    viewer.act({Action::reseed});
    CHECK(viewer.frame().file.empty());
    viewer.carryOut(command::Save{});
    CHECK_SAYS(viewer.message(), "no file yet");
    viewer.act({Action::undo});
    CHECK(viewer.frame().file == sandbox / "a.rle");

    sandbox.run("echo 'o!' > a.rle; touch -d '1 hour' a.rle");
    viewer.carryOut(command::Save{});
    CHECK_SAYS(viewer.message(), "another program has changed");
    CHECK(sandbox.read("a.rle") == "o!\n");
    viewer.carryOut(command::Open{sandbox / "a.rle", command::Open::As::copy});
    CHECK(viewer.frame().file.empty());
}

TEST_CASE("identifying and counting work under the cursor, in a selection and across a seam") {
    const Grid grid = torus(400, 400);
    const Pattern block = cellsOf("2o$2o!");
    TestViewer viewer(
        {.grid = grid,
         .cells =
             fitted(both(both(translated(glider(), {198, 0}), block), translated(block, {0, 90})), grid)});
    viewer.pointAt({196, 3});
    viewer.act({Action::identify});
    CHECK_SAYS(viewer.message(), "glider: spaceship, c/4 diagonal");
    viewer.drag(Tool::select, {-5, -5}, {5, 100});
    viewer.act({Action::takeCensus});
    CHECK(viewer.findings().report()->census.objectCount() == 2);
    viewer.act({Action::cancel, Action::takeCensus});
    CHECK(viewer.findings().report()->census.species.front().name == "glider");

    viewer.runTo(400);
    const auto seenAfterVisitTo = [&](std::size_t species) {
        viewer.findings().visitNext(species, viewer.frame().generation);
        viewer.settle();
        const Point centre = narrowed(grid.wrapped(viewer.camera().cellAt(viewer.camera().focus())));
        return cropped(viewer.cells(), Rect::centred({7, 7}).moved(centre));
    };
    CHECK(seenAfterVisitTo(0) == fitted(translated(glider(), {298, 100}), grid));
    CHECK(seenAfterVisitTo(1) == block);
    CHECK(seenAfterVisitTo(1) == translated(block, {0, 90}));
    viewer.act({Action::reseed});
    CHECK(viewer.findings().report() == nullptr);
}

}  // namespace
}  // namespace lifescope::testing
