#include "core/cell_algebra.hpp"
#include "formats/library.hpp"
#include "simulation/kept_drawings.hpp"
#include "support/sandbox.hpp"
#include "support/viewing.hpp"

namespace lifescope::testing {
namespace {

TEST_SUITE_BEGIN("viewer");

Outcome copyOf(TestViewer& viewer, const BigRect& region) {
    Outcome copy;
    viewer.commands().post(command::Copy{region}, [&](const Outcome& outcome) { copy = outcome; });
    viewer.settle();
    return copy;
}

TEST_CASE("a pattern that takes a while to load opens running") {
    const Grid grid = torus(4096, 4096);
    TestViewer viewer({.grid = grid, .cells = Soup{1}.fill(grid.bounds())}, {.paused = false});
    runUntil([&] { return viewer.frame().generation > Generation{2}; }, [&] { viewer.runFrame(); });
    CHECK(viewer.frame().extent == BigRect(grid.bounds()));
}

TEST_CASE("a world 2^98 cells wide is fitted, erased, stamped, drawn on and rewound") {
    TestViewer viewer({.cells = builtInPattern("gosper-gun").cells});
    const BigInteger gliders = BigInteger(1) << 95;
    viewer.runTo(30 * gliders);
    viewer.act({Action::fit});
    CHECK(viewer.frame().engine.kind == EngineKind::hashlife);
    CHECK(viewer.frame().population == 36 + 5 * gliders);
    CHECK(viewer.camera().view().zoom < Zoom{-85});
    const auto pixels = viewer.frame().view(ViewId::main)->image->inMemory.pixels();
    CHECK(std::ranges::count_if(pixels, [](Densities square) { return square.accent != 0; }) > 100);

    const BigRect all = viewer.frame().extent;
    const BigRect outer{all.centre().x, all.top, all.right, all.bottom};
    const Outcome half = copyOf(viewer, outer);
    CHECK(readPatternText(half.text, "copy").cells == half.cells);
    viewer.carryOut(command::Refill{outer});
    CHECK(viewer.frame().population == 36 + 5 * gliders - half.cells.population());
    viewer.carryOut(command::Stamp{half.cells, {}});
    CHECK(viewer.frame().population == 36 + 5 * gliders);

    const BigPoint corner{all.right, all.top};
    viewer.carryOut(command::Stroke{glider(), corner});
    CHECK(copyOf(viewer, BigRect::at(corner, {9, 9})).cells == translated(Cells(glider()), corner));
    viewer.act({Action::undo, Action::undo, Action::undo, Action::stepBack, Action::stepForward});
    CHECK(copyOf(viewer, outer).cells == half.cells);
    CHECK(viewer.message().empty());
}

TEST_CASE("the deepest tree can be run, seen, edited and saved, until it would outgrow the limit") {
    const BigInteger far = BigInteger(1) << (Forest::highestLevel - 20);
    TestViewer viewer({.cells = translated(Cells(glider()), {far, -far})});
    viewer.runTo(400);
    viewer.carryOut(command::Stamp{glider(), {1 - far, far}});
    viewer.act({Action::fit});
    CHECK(viewer.frame().population == 10);
    viewer.carryOut(command::Refill{{-far, 0, 0, far + 9}});
    const Sandbox sandbox;
    viewer.carryOut(command::Save{sandbox / "a.mc"});
    CHECK(sandbox.world("a.mc").cells == translated(Cells(glider()), {far + 100, 100 - far}));
    viewer.runTo(400 + (far << 30));
    CHECK_SAYS(viewer.message(), "2^4000");
}

TEST_CASE("a drawing with trees in it is kept whole") {
    const Cells far = translated(Cells(glider()), {BigInteger(1) << 80, 5});
    const Sandbox sandbox;
    DrawingFolder folder(sandbox / "kept");
    folder.write({{.cells = far}, {{{BigInteger(1) << 70}, glider(), far}}});
    const Drawing drawing = readKeptDrawing(folder.path(), Progress());
    CHECK(drawing.origin.cells == far);
    CHECK(drawing.edits.at(0).generation.number == BigInteger(1) << 70);
    CHECK(drawing.edits.at(0).removed == far);
}

TEST_CASE("flat out, a regular pattern goes ever faster") {
    TestViewer viewer({.cells = builtInPattern("gosper-gun").cells}, {.speed = Speed::flatOut()});
    runUntil([&] { return viewer.frame().generation.number.bitWidth() > 70; }, [&] { viewer.runFrame(); });
    viewer.act({Action::toggleRunning});
    CHECK(viewer.frame().population > viewer.frame().generation.number / 7);
}

TEST_CASE("a finite grid that repeats is skipped ahead, exactly, until it is edited") {
    // A glider goes round this in 4 * 41 * 37 generations, which is longer than any period that is shown.
    const Grid grid = torus(41, 37);
    TestViewer viewer({.grid = grid, .cells = glider()});
    const BigInteger goal = parseCount("1e30");
    viewer.runTo(goal);
    const Point offset = narrowed(BigPoint{goal / 4 % 41, goal / 4 % 37});
    CHECK(viewer.cells() == fitted(translated(glider(), offset), grid));
    CHECK_FALSE(viewer.frame().period);

    viewer.carryOut(command::Refill{grid.bounds()});
    const Pattern start = *builtInPattern("r-pentomino").cells.expanded();
    viewer.carryOut(command::Stamp{start, {}});
    viewer.runTo(goal + 7000);
    CHECK(viewer.cells() == referenceAfter(start, grid, {}, {7000}));
}

}  // namespace
}  // namespace lifescope::testing
