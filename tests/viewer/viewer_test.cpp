#include "support/sandbox.hpp"
#include "support/viewing.hpp"
#include "viewer/settings.hpp"

namespace lifescope::testing {
namespace {

TEST_SUITE_BEGIN("viewer");

TEST_CASE("playing keeps to its speed") {
    for (const auto& [speed, expected] : {std::pair{Speed{Speed::Unit::perSecond, {1}}, 2},
                                          {{Speed::Unit::perSecond, {15}}, 31},
                                          {{Speed::Unit::perFrame, {7}}, 875}}) {
        TestViewer viewer(soupOn(64), {.speed = speed});
        for (int frame = 0; frame < 125; ++frame) viewer.runFrame();
        CHECK(viewer.frame().generation.number == expected);
    }
    CHECK(Speed::ladder().front().slower() == Speed::ladder().front());
    CHECK(Speed::ladder().back().faster().unit == Speed::Unit::unlimited);
    Speed speed{Speed::Unit::perFrame, 5};
    CHECK(speed.slower().count == 4);
    for (int press = 0; press < 98; ++press) speed = speed.faster();
    CHECK(speed.text() == "2^100 gen a frame");
    CHECK(speed.slower().count == BigInteger(1) << 99);
}

TEST_CASE("a stroke has no gaps, erases if begun on a live cell, and is undone as one") {
    TestViewer viewer({torus(100, 100)});
    viewer.drag(Tool::draw, {-20, -5}, {30, 12});
    CHECK(viewer.cells() == line({-20, -5}, {30, 12}));
    viewer.drag(Tool::draw, {30, 12}, {30, 0});
    CHECK(viewer.cells() == without(line({-20, -5}, {30, 12}), {{30, 12}}));
    viewer.act({Action::undo, Action::undo});
    CHECK(viewer.cells().empty());
}

TEST_CASE("states are drawn over one another, copied, pasted, flattened and undone") {
    TestViewer viewer({torus(100, 100), ruleOf("LifeHistory")});
    const auto row = [](const char* states) {
        return cellsOf(fmt::format("x=0,y=0,rule=LifeHistory\n{}!", states));
    };
    viewer.drag(Tool::draw, {0, 0}, {4, 0});
    viewer.act({Action::previousState});
    viewer.drag(Tool::draw, {1, 0}, {2, 0});
    viewer.act({Action::nextState, Action::nextState, Action::nextState});
    viewer.drag(Tool::draw, {2, 0}, {3, 0});
    CHECK(viewer.cells() == row("AF2CA"));
    viewer.drag(Tool::draw, {3, 0}, {4, 0});
    CHECK(viewer.cells() == row("AFC"));

    viewer.drag(Tool::select, {0, 0}, {2, 0});
    viewer.selection().copy(command::Copy::Original::kept,
                            [&](const std::string& text) { viewer.paste(text); });
    viewer.settle();
    viewer.act({Action::flipLeftRight});
    viewer.drag(Tool::pan, {2, 0}, {2, 0});
    CHECK(viewer.cells() == row("ACFA"));

    viewer.carryOut(command::Reshape{Rule{}});
    CHECK(viewer.pen().state() == 1);
    CHECK(viewer.cells() == row("2A.A"));
    // The stamp that is still in hand is flattened too.
    viewer.drag(Tool::pan, {6, 0}, {6, 0});
    CHECK(viewer.cells() == row("2A.A.A.A"));
    viewer.act({Action::undo, Action::undo, Action::undo, Action::undo});
    CHECK(viewer.cells() == row("AF2CA"));
}

TEST_CASE("a mutation sows the same soup again, keeps a pattern's cells, and is undone") {
    for (const World& world : {soupOn(64), World{.cells = glider()}}) {
        TestViewer viewer(world);
        const World before = viewer.state();
        viewer.act({Action::mutateRule});
        CHECK(viewer.frame().rule != before.rule);
        CHECK_SAYS(viewer.message(), "Rule: B");
        CHECK(before.cells == viewer.cells());
        viewer.act({Action::undo});
        CHECK(viewer.state() == before);
    }
}

TEST_CASE("a tube wraps strokes one way only, and is given ends by choosing a topology") {
    TestViewer viewer({parseGrid("T0,10")});
    viewer.drag(Tool::draw, {0, 4}, {1, 5});
    CHECK(viewer.cells() == Pattern{{0, 4}, {1, -5}});
    viewer.carryOut(command::Reshape{ruleOf("HighLife")});
    CHECK(viewer.frame().grid == parseGrid("T0,10"));
    viewer.carryOut(command::Reshape{.topology = Topology::klein});
    CHECK(viewer.frame().grid == parseGrid("K512*,10"));
    viewer.carryOut(command::Reshape{.topology = Topology::sphere});
    CHECK(viewer.frame().grid == parseGrid("S512"));
    CHECK(viewer.cells() == Pattern{{0, 4}, {1, -5}});
}

TEST_CASE("a glider drops at the cursor, with the heading chosen") {
    TestViewer viewer({});
    viewer.pointAt({7, -3});
    viewer.act({Action::turnGlider, Action::dropGlider});
    const Pattern dropped = viewer.cells();
    CHECK(dropped.bounds().centre() == Point{7, -3});
    viewer.runTo(4);
    CHECK(viewer.cells() == translated(dropped, {-1, 1}));
}

TEST_CASE("a stamp turns, wraps over a torus's seam, and is refused over a dead edge") {
    for (const Grid& grid : {torus(20, 20), bounded(20, 20)}) {
        TestViewer viewer({grid});
        viewer.paste("5o!");
        viewer.act({Action::turnClockwise});
        viewer.drag(Tool::pan, {0, 9}, {0, 9});
        CHECK(viewer.cells() ==
              (grid.wraps() ? Pattern{{0, 7}, {0, 8}, {0, 9}, {0, -10}, {0, -9}} : Pattern{}));
        CHECK(viewer.message().empty() == grid.wraps());
    }
}

TEST_CASE("a selection across a seam is copied in one piece, cleared and filled") {
    TestViewer viewer({.grid = torus(20, 20), .cells = fitted(translated(glider(), {9, 8}), torus(20, 20))});
    viewer.drag(Tool::select, {8, 7}, {12, 12});
    std::string copied;
    viewer.selection().copy(command::Copy::Original::erased, [&](const std::string& text) { copied = text; });
    viewer.settle();
    CHECK(copied == "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n");
    CHECK(viewer.cells().empty());
    viewer.options().soup.density = 1;
    viewer.act({Action::fillSelection});
    CHECK(viewer.cells().population() == 30);
}

TEST_CASE("every kind of change is undone and redone, however far it has run since") {
    const Sandbox sandbox;
    sandbox.write("a.rle", "#N Opened\nx=3,y=3\nbo$2bo$3o!");
    TestViewer viewer(soupOn(100));
    const std::vector<std::function<void()>> changes{
        [&] {
            viewer.drag(Tool::draw, {0, 0}, {20, 9});
        },
        [&] { viewer.perform(Action::reseed); },
        [&] { viewer.commands().post(command::Reshape{Rule::of("36", "23")}); },
        [&] {
            viewer.commands().post(command::Reshape{Rule{}, Topology::bounded, Size{150, 120}});
        },
        [&] { viewer.commands().post(command::Reshape{.topology = Topology::infinite}); },
        [&] { viewer.perform(Action::restart); },
        [&] { viewer.perform(Action::clear); },
        [&] { viewer.commands().post(command::Open{sandbox / "a.rle"}); }};
    std::vector<World> before;
    for (const auto& change : changes) {
        viewer.runTo(viewer.frame().generation.number + 37);
        before.push_back(viewer.state());
        change();
        viewer.settle();
        REQUIRE(viewer.state() != before.back());
    }
    const World last = viewer.state();
    CHECK(last.notes.name == "Opened");
    for (; !before.empty(); before.pop_back()) {
        viewer.act({Action::undo});
        CHECK(viewer.state() == before.back());
    }
    for (std::size_t count = 0; count < changes.size(); ++count) viewer.act({Action::redo});
    CHECK(viewer.state() == last);
}

TEST_CASE("the past is exact, edits and all, in any order") {
    TestViewer viewer(soupOn(80));
    std::vector<Pattern> past;
    for (int generation = 0; generation < 200; ++generation) {
        if (generation % 45 == 0) viewer.act({Action::dropGlider});
        past.push_back(viewer.cells());
        viewer.act({Action::stepForward});
    }
    viewer.act({Action::stepBack, Action::stepBack});
    CHECK(viewer.cells() == past[198]);
    for (Dice dice(1); past.size() > 150; past.pop_back()) {
        const Coordinate generation = dice.between(0, std::ssize(past) - 1);
        viewer.runTo(generation);
        CHECK(viewer.cells() == past[generation]);
    }
    viewer.act({Action::restart, Action::stepBack});
    CHECK(viewer.cells() == past[0]);
}

TEST_CASE("what is refused changes nothing, and says why") {
    const Sandbox sandbox;
    sandbox.write("bad.rle", "x=1,y=1,rule=B2x/S\no!");
    TestViewer viewer(soupOn(100));
    const World before = viewer.state();
    const auto check = [&](const char* cause) {
        viewer.settle();
        CHECK_SAYS(viewer.message(), cause);
        CHECK(viewer.state() == before);
        CHECK(viewer.frame().undoSteps == 0);
    };
    viewer.commands().post(command::Open{sandbox / "bad.rle"});
    check("bad.rle, line 1");
    viewer.commands().post(command::Reshape{.size = Size{50, 50}});
    check("larger than the 50x50 grid");
    viewer.commands().post(command::Reshape{ruleOf("/0/3"), Topology::infinite});
    check("B0");
    viewer.commands().post(command::Reshape{.size = Size{1 << 30, 1 << 30}});
    check("too large");
    viewer.commands().post(command::SwitchEngine{EngineKind::sparse});
    check("infinite plane");
    viewer.commands().post(command::Save{sandbox / "missing/a.rle"});
    check("cannot write");
    viewer.paste("hello");
    check("the clipboard");
}

TEST_CASE("the engine changes with the state kept") {
    TestViewer viewer(soupOn(150));
    Pattern expected = viewer.cells();
    for (const EngineKind kind : {EngineKind::fragment, EngineKind::reference, EngineKind::cpu}) {
        viewer.commands().post(command::SwitchEngine{kind});
        viewer.act({Action::stepForward});
        expected = referenceAfter(expected, torus(150, 150), {}, {1});
        CHECK(viewer.frame().engine.kind == kind);
        CHECK(viewer.cells() == expected);
    }
}

TEST_CASE("a long run to a generation can be cancelled, and quitting cuts it short") {
    TestViewer viewer(chaosOn(256));
    viewer.seek({1ULL << 50});
    runUntil([&] { return viewer.activity().has_value(); }, [&] { viewer.update({}, Seconds{0.01}); });
    viewer.act({Action::cancel});
    const Generation reached = viewer.frame().generation;
    CHECK(reached.number > 0);
    viewer.seek({1ULL << 50});
    viewer.update({}, Seconds{0.01});
    viewer.windDown();
    CHECK(viewer.frame().generation > reached);
}

TEST_CASE("a refusal just before quitting stops nothing that comes after it") {
    const Sandbox sandbox;
    TestViewer viewer(soupOn(64));
    for (const Action action : {Action::clear, Action::dropGlider, Action::redo, Action::redo})
        viewer.perform(action);
    viewer.commands().post(command::Save{sandbox / "a.rle"});
    CHECK(viewer.windDown().size() == 2);
    CHECK(sandbox.world("a.rle").cells.population() == 5);
}

TEST_CASE("Esc cancels a save, and one that is queued behind other work, and says so") {
    const Sandbox sandbox;
    sandbox.write("a.rle", "old");
    sandbox.run("mkfifo slow.rle");
    TestViewer viewer(soupOn(16384));
    for (const std::string_view label : {"Saving", "Opening"}) {
        if (label == "Opening") viewer.commands().post(command::Open{sandbox / "slow.rle"});
        viewer.commands().post(command::Save{sandbox / "a.rle"});
        runUntil([&] { return viewer.activity().value_or(Activity{}).label == label; },
                 [&] { viewer.refresh(); });
        viewer.perform(Action::cancel);
        if (label == "Opening") sandbox.write("slow.rle", "o!");
        viewer.settle();
        CHECK_SAYS(viewer.message(), "nothing was saved");
        CHECK(viewer.frame().grid == torus(16384, 16384));
        CHECK(sandbox.read("a.rle") == "old");
        CHECK(sandbox.files().size() == 2);
    }
}

TEST_CASE("settling is found with its true period, at any speed") {
    for (const auto& [text, period] :
         {std::pair{"2o$2o!", 1}, {"3o!", 2}, {"10o!", 15}, {"bo$2bo$3o!", 96}}) {
        for (const std::uint64_t step : {1, 7, 64}) {
            const std::string label = fmt::format("{} at {}", text, step);
            INFO(label);
            TestViewer viewer(worldFrom(readPatternText(text, "test"), {Size{24, 24}}),
                              {.speed = {Speed::Unit::perFrame, {step}}});
            runUntil([&] { return viewer.frame().period.has_value(); }, [&] { viewer.runFrame(); });
            CHECK(viewer.frame().period->count == period);
        }
    }
}

TEST_CASE("auto-reseed starts afresh once the grid has settled") {
    TestViewer viewer({torus(32, 32)}, {.autoReseed = true});
    for (int frame = 0; frame < 10'000'000 && !viewer.frame().soup; ++frame) viewer.runFrame();
    CHECK(viewer.frame().soup.has_value());
}

TEST_CASE("a rule that strobes is shown in one phase only") {
    TestViewer viewer({torus(32, 32), Rule::of("0", "")}, {});
    for (int frame = 1; frame < 10; ++frame) {
        viewer.runFrame();
        CHECK(viewer.frame().generation.number == 2 * frame);
    }
    viewer.act({Action::stepForward});
    CHECK(viewer.frame().population == 32 * 32);
}

TEST_CASE("settings come back, and a damaged file means the defaults") {
    const Sandbox sandbox;
    const Settings settings{{themes[3].value, {false, false, false, true, 77, false}, false, false},
                            true,
                            {900, 700},
                            false,
                            "View"};
    settings.saveIn(sandbox / ".");
    CHECK(Settings::loadFrom(sandbox / ".") == settings);
    for (const std::string& damage :
         {std::string(), std::string("\xFF{"), std::string("[1]"), std::string(100'000, '['),
          std::string(R"({"theme": 3})"),
          std::string(R"({"theme": "x", "window_width": -5, "window_height": 1e99})")}) {
        sandbox.write("settings.json", damage);
        CHECK(Settings::loadFrom(sandbox / ".") == Settings{});
    }
}

TEST_CASE(
    "settings of format 1 keep their trails and their place in the panel; the usual effects are not saved") {
    const Sandbox sandbox;
    sandbox.write("settings.json",
                  R"({"version": 1, "trails": false, "open_sections": ["Library", "Time"]})");
    const Settings old = Settings::loadFrom(sandbox / ".");
    CHECK(old.look.effects.trailFrames == 0);
    CHECK(old.tab == "Library");
    Settings{.look = {.effects = lightEffects}}.saveIn(sandbox / ".", lightEffects);
    CHECK(Settings::loadFrom(sandbox / ".") == Settings{});
}

TEST_CASE("R keeps the kind of soup, and a picture that is opened becomes that kind") {
    const Sandbox sandbox;
    TestViewer viewer(worldFrom(Soup{1, 0.4, SoupKind::blobs, SoupSymmetry::mirror}, {Size{200, 100}}));
    viewer.act({Action::clear, Action::reseed});
    Soup soup = viewer.frame().soup.value().soup;
    CHECK(soup == Soup{soup.seed, 0.4, SoupKind::blobs, SoupSymmetry::mirror});

    const Shades shades{{2048, 1}, std::vector<std::uint8_t>(2048, 77)};
    writeShades(sandbox / "a.png", shades);
    viewer.carryOut(command::Open{sandbox / "a.png"});
    viewer.act({Action::reseed});
    CHECK(viewer.frame().grid == torus(8192, 4));
    CHECK(*viewer.frame().soup.value().soup.picture == shades);
}

TEST_CASE("every action has keys of its own") {
    for (int number = 0; number <= static_cast<int>(Action::quit); ++number)
        CHECK(std::ranges::count(controls(), static_cast<Action>(number), &Control::action) == 1);
    for (const Control& control : controls())
        for (std::string_view keys = control.inputs; control.action && !keys.empty();)
            CHECK(controlFor(takeUntil(keys, " ")) == &control);
}

}  // namespace
}  // namespace lifescope::testing
