#include <future>

#include "support/sandbox.hpp"
#include "support/viewing.hpp"
#include "viewer/profile.hpp"

namespace lifescope::testing {
namespace {

TEST_SUITE_BEGIN("viewer");

World soupOn(Coordinate side) {
    return worldFrom(Soup{3}, {Size{side, side}});
}

TEST_CASE("playing keeps to its speed") {
    for (const auto& [speed, expected] : {std::pair{Speed{Speed::Unit::perSecond, {1}}, 2},
                                          {{Speed::Unit::perSecond, {15}}, 31},
                                          {{Speed::Unit::perFrame, {7}}, 875}}) {
        TestViewer viewer(soupOn(64), {.speed = speed});
        for (int frame = 0; frame < 125; ++frame) viewer.frame();
        CHECK(viewer.session().generation().count == expected);
    }
    CHECK(Speed::ladder().front().slower() == Speed::ladder().front());
    CHECK(Speed::ladder().back().faster().unit == Speed::Unit::unlimited);
    CHECK(Speed{Speed::Unit::perFrame, {5}}.faster().count == Generations{8});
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
    viewer.editor().copySelection([&](const std::string& text) { copied = text; });
    viewer.act({Action::eraseSelection});
    CHECK(copied == "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n");
    CHECK(viewer.cells().empty());
    viewer.options().density = 1;
    viewer.act({Action::fillSelection});
    CHECK(viewer.cells().population() == 30);
}

TEST_CASE("every kind of change is undone and redone, however far it has run since") {
    const Sandbox sandbox;
    sandbox.write("a.rle", "#N Opened\nx=3,y=3\nbo$2bo$3o!");
    TestViewer viewer(soupOn(100));
    Session& session = viewer.session();
    const std::vector<std::function<void()>> changes{
        [&] {
            viewer.drag(Tool::draw, {0, 0}, {20, 9});
        },
        [&] { viewer.perform(Action::reseed); },
        [&] { session.reshape(session.grid(), Rule::of("36", "23")); },
        [&] { session.reshape(bounded(150, 120), {}); },
        [&] { session.reshape({}, {}); },
        [&] { viewer.perform(Action::restart); },
        [&] { viewer.perform(Action::clear); },
        [&] { session.open(sandbox / "a.rle"); }};
    std::vector<World> before;
    for (const auto& change : changes) {
        viewer.runTo(session.generation().count + 37);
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

TEST_CASE("history keeps to its budget, and with none can still undo a reseed") {
    const auto finish = [](Session& session) {
        while (!session.jobs().idle()) session.jobs().work(Seconds{1});
    };
    for (const Bytes budget : {Bytes{0}, Bytes{200'000}}) {
        Session session(maker(), EngineKind::cpu, soupOn(512), budget);
        session.seek({100'000});
        finish(session);
        const Pattern cells = session.engine().readAll();
        CHECK(session.history().memory() <= std::max(budget, Bytes{1000}));
        CHECK((session.history().memory() > cells.memory()) == (budget.count > 0));
        session.replace([] { return worldFrom(Soup{4}, {Size{512, 512}}); });
        session.undo();
        finish(session);
        CHECK(session.engine().readAll() == cells);
    }
}

TEST_CASE("what is refused changes nothing, and says why") {
    const Sandbox sandbox;
    sandbox.write("bad.rle", "x=1,y=1,rule=B2c/S\no!");
    TestViewer viewer(soupOn(100));
    Session& session = viewer.session();
    const World before = viewer.state();
    const auto check = [&](const char* cause) {
        viewer.settle();
        CHECK_SAYS(viewer.message(), cause);
        CHECK(viewer.state() == before);
        CHECK(session.history().undoGoal() == nullptr);
    };
    session.open(sandbox / "bad.rle");
    check("bad.rle, line 1");
    session.reshape(torus(50, 50), {});
    check("larger than the 50x50 grid");
    session.reshape({}, Rule::of("0", ""));
    check("B0");
    session.reshape(torus(1 << 30, 1 << 30), {});
    check("too large");
    session.switchEngine(EngineKind::sparse);
    check("infinite plane");
    session.save(sandbox / "missing/a.rle", [] {});
    check("cannot write");
    viewer.paste("hello");
    check("the clipboard");
}

TEST_CASE("the engine changes with the state kept") {
    TestViewer viewer(soupOn(150));
    Pattern expected = viewer.cells();
    for (const EngineKind kind : {EngineKind::fragment, EngineKind::reference, EngineKind::cpu}) {
        viewer.session().switchEngine(kind);
        viewer.act({Action::stepForward});
        expected = referenceAfter(expected, torus(150, 150), {}, {1});
        CHECK(viewer.session().engine().kind() == kind);
        CHECK(viewer.cells() == expected);
    }
}

TEST_CASE("a long run to a generation can be cancelled, and quitting cuts it short") {
    TestViewer viewer(soupOn(256));
    viewer.seek({1ULL << 50});
    runUntil([&] { return viewer.session().jobs().activity().has_value(); },
             [&] { viewer.update({}, Seconds{0.01}); });
    viewer.act({Action::cancel});
    const Generations reached = viewer.session().generation();
    CHECK(reached.count > 0);
    viewer.seek({1ULL << 50});
    viewer.update({}, Seconds{0.01});
    viewer.windDown();
    CHECK(viewer.session().generation() > reached);
}

TEST_CASE("a refusal just before quitting stops nothing that comes after it") {
    const Sandbox sandbox;
    TestViewer viewer(soupOn(64));
    for (const Action action : {Action::clear, Action::dropGlider, Action::redo, Action::redo})
        viewer.perform(action);
    viewer.session().save(sandbox / "a.rle", [] {});
    viewer.windDown();
    CHECK(viewer.takeLastRefusals().size() == 2);
    CHECK(sandbox.world("a.rle").cells.population() == 5);
}

TEST_CASE("cancelling a save at any point leaves the old file, and says so") {
    const Sandbox sandbox;
    sandbox.write("a.rle", "old");
    TestViewer viewer(soupOn(16384));
    Session& session = viewer.session();
    // While the cells are gathered, and while they are written.
    for (const std::string_view label : {"Gathering the cells", "Saving"}) {
        session.seek({1ULL << 50});
        runUntil([&] { return session.jobs().activity().has_value(); },
                 [&] { viewer.update({}, Seconds{0.01}); });
        session.save(sandbox / "a.rle", [] {});
        runUntil([&] { return session.jobs().activity().value_or(Activity{}).label == label; },
                 [&] { viewer.update({}, Seconds{}); });
        viewer.act({Action::cancel});
        CHECK_SAYS(viewer.message(), "nothing was saved");
        CHECK(sandbox.read("a.rle") == "old");
        CHECK(sandbox.files().size() == 1);
    }
}

TEST_CASE("opening a large tree can be cancelled while it is expanded") {
    const Sandbox sandbox;
    std::string tree = "[M2]\n*$\n";
    for (int node = 1; node < 13; ++node) tree += fmt::format("{0} {1} {1} {1} {1}\n", node + 3, node);
    sandbox.write("a.mc", tree);
    Progress progress;
    auto reading = std::async(
        std::launch::async, [&] { return refusalOf([&] { readPatternFile(sandbox / "a.mc", progress); }); });
    // Reading so short a text takes the fraction straight to nearly 1.
    runUntil([&] { return progress.fraction() > 0 && progress.fraction() < 0.5; }, [] {});
    progress.cancel();
    CHECK_SAYS(reading.get(), "cancelled");
}

TEST_CASE("checkpoints thin out with age, so that going back costs a share of the time since") {
    History history({torus(8, 8)}, Bytes::mebibytes(64));
    for (int count = 0; count < 3000; ++count) {
        history.advance({100});
        history.addCheckpoint(history.now(), glider());
    }
    for (History::Moment goal = history.now(); goal.generation.count > 1000;) {
        goal.generation -= {997};
        const Generations replayed = goal.generation - history.departureFor(goal).generation;
        REQUIRE(replayed.count <= 100 + (history.now().generation - goal.generation).count / 5);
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
            runUntil([&] { return viewer.vitals().settling().period().has_value(); },
                     [&] { viewer.frame(); });
            CHECK(viewer.vitals().settling().period()->count == period);
        }
    }
}

TEST_CASE("auto-reseed starts afresh once the grid has settled") {
    TestViewer viewer({torus(32, 32)}, {.autoReseed = true});
    for (int frame = 0; frame < 10'000'000 && !viewer.seed(); ++frame) viewer.frame();
    CHECK(viewer.seed().has_value());
}

TEST_CASE("a rule that strobes is shown in one phase only") {
    TestViewer viewer({torus(32, 32), Rule::of("0", "")}, {});
    for (int frame = 1; frame < 10; ++frame) {
        viewer.frame();
        CHECK(viewer.session().generation().count == 2 * frame);
    }
    viewer.act({Action::stepForward});
    CHECK(viewer.vitals().population() == 32 * 32);
}

TEST_CASE(
    "unsaved drawing is kept through a reseed and comes back whole; saved or undone drawing is not kept") {
    const Sandbox sandbox;
    const Profile profile(sandbox / ".");
    TestViewer viewer(soupOn(100));
    const History& history = viewer.session().history();
    viewer.act({Action::dropGlider, Action::undo});
    CHECK_FALSE(history.unsavedWork());
    viewer.runTo(10);
    viewer.drag(Tool::draw, {0, 0}, {20, 9});
    const World drawn = viewer.state();
    viewer.runTo(30);
    viewer.act({Action::reseed});
    profile.keep(history.unsavedWork().value());

    TestViewer next({});
    next.session().resume(Profile::load(profile.keptWork().at(0)), [] {});
    next.settle();
    CHECK(next.state() == drawn);
    next.session().save(sandbox / "a.rle", [] {});
    next.settle();
    CHECK(sandbox.world("a.rle") == drawn);
    CHECK_FALSE(next.session().history().unsavedWork());
}

TEST_CASE("kept work of format 1 opens") {
    const Sandbox sandbox;
    sandbox.write("work",
                  R"({"version": 1, "origin": "#CXRLE Pos=0,0 Gen=2\nx = 0, y = 0, rule = B3/S23:T8,6\n!\n",
        "soup": {"seed": 5, "density": 0.25, "width": 8, "height": 6},
        "edits": [{"generation": 3, "added": "#CXRLE Pos=1,2 Gen=0\nx = 1, y = 1\no!\n", "removed": "x = 0, y = 0\n!\n"}]})");
    const World origin{.grid = torus(8, 6), .generation = {2}, .soup = SoupPatch{{5, 0.25}, {8, 6}}};
    CHECK(Profile::load(sandbox / "work") == Story{origin, {{{3}, {{1, 2}}, {}}}});
    sandbox.write("work", R"({"version": 1, "origin": 7})");
    CHECK_SAYS(refusalOf([&] { Profile::load(sandbox / "work"); }), "cannot restore");
}

TEST_CASE("settings come back, and a damaged file means the defaults") {
    const Sandbox sandbox;
    const Profile profile(sandbox / ".");
    const Settings settings{{themes[3].value, false, false, false}, {900, 700}, false, {"World"}};
    profile.save(settings);
    CHECK(profile.loadSettings() == settings);
    for (const std::string& damage :
         {std::string(), std::string("\xFF{"), std::string("[1]"), std::string(100'000, '['),
          std::string(R"({"theme": 3})"),
          std::string(R"({"theme": "x", "window_width": -5, "window_height": 1e99})")}) {
        sandbox.write("settings.json", damage);
        CHECK(profile.loadSettings() == Settings{});
    }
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
