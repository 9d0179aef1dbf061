// What becomes of drawings that were never saved.

#include <thread>

#include "support/sandbox.hpp"
#include "support/viewing.hpp"
#include "viewer/drawing_offer.hpp"

namespace lifescope::testing {
namespace {

TEST_SUITE_BEGIN("simulation");

namespace fs = std::filesystem;

/// A settings folder, and the runs of the program that use it.
struct Home {
    Sandbox sandbox;
    fs::path folder = sandbox / "settings";

    [[nodiscard]] ViewerOptions options() const {
        return {.simulation = {.drawingsFolder = folder}, .paused = true};
    }
    void run(World world, const std::function<void(TestViewer&)>& use) const {
        TestViewer viewer(std::move(world), options());
        use(viewer);
        CHECK(viewer.windDown().empty());
        viewer.finishKeeping();
    }
    /// The worlds that restoring would give, the oldest first.
    [[nodiscard]] std::vector<World> kept() const {
        std::vector<World> worlds;
        for (const fs::path& path : keptDrawingsIn(folder)) {
            TestViewer viewer({});
            viewer.carryOut(command::Restore{path});
            REQUIRE(viewer.message().empty());
            worlds.push_back(viewer.state());
        }
        return worlds;
    }
    [[nodiscard]] bool keeps(const World& world) const { return std::ranges::count(kept(), world) == 1; }
    [[nodiscard]] std::vector<fs::path> files() const {
        std::vector<fs::path> paths;
        std::error_code changing;
        for (fs::recursive_directory_iterator entry(folder, changing), end; entry != end;
             entry.increment(changing))
            if (entry->is_regular_file(changing)) paths.push_back(entry->path());
        std::ranges::sort(paths);
        return paths;
    }
};

World draw(TestViewer& viewer) {
    viewer.drag(Tool::draw, {0, 0}, {20, 9});
    viewer.pointAt({-20, -20});
    viewer.act({Action::dropGlider});
    return viewer.state();
}

void restore(TestViewer& viewer) {
    DrawingOffer offer(viewer);
    REQUIRE(offer.count() > 0);
    offer.restoreLatest();
    viewer.settle();
    CHECK(offer.count() == 0);
}

TEST_CASE("a drawing's states are kept, both in its index and in files of tiles") {
    const Home home;
    const Rule rule = ruleOf("LifeSuper");
    World drawn;
    home.run({parseGrid("K600*,600"), rule, {}, {}, Dice(1).cellsIn(Rect::centred({400, 400}), rule)},
             [&](TestViewer& viewer) {
                 viewer.pen().setState(22);
                 drawn = draw(viewer);
             });
    CHECK(home.kept() == std::vector{drawn});
}

TEST_CASE("a drawing that was saved or undone is not kept, and nor is a world that was only watched") {
    const Home home;
    home.run(soupOn(100), [&](TestViewer& viewer) {
        viewer.runTo(10);
        viewer.carryOut(command::Reshape{Rule::of("36", "23")});
        viewer.act({Action::dropGlider, Action::undo, Action::reseed});
        draw(viewer);
        viewer.carryOut(command::Save{home.sandbox / "a.rle"});
        viewer.runTo(20);
        viewer.carryOut(command::Reshape{Rule{}});
    });
    CHECK(home.files().empty());
}

TEST_CASE("no command but a save or an undo loses a drawing, whether it was made in this run or restored") {
    const Sandbox files;
    files.write("a.rle", "3o!");
    const std::vector<std::vector<Command>> leavings{
        {command::Reseed{{5}}},
        {command::Clear{}},
        {command::Open{files / "a.rle"}},
        {command::Restart{}},
        {command::StepBack{}},
        {command::StepBack{}, command::Reshape{Rule::of("2", "")}}};
    for (const auto& leaving : leavings) {
        for (const bool restored : {false, true}) {
            INFO("leaving ", &leaving - leavings.data(), ", restored ", restored);
            const Home home;
            World drawn;
            const auto begin = [&](TestViewer& viewer) {
                viewer.runTo(10);
                drawn = draw(viewer);
            };
            if (restored) home.run(soupOn(100), begin);
            World second;
            home.run(soupOn(100), [&](TestViewer& viewer) {
                restored ? restore(viewer) : begin(viewer);
                for (const Command& command : leaving) viewer.carryOut(command);
                second = draw(viewer);
            });
            CHECK(home.kept().size() == 2);
            CHECK(home.keeps(drawn));
            CHECK(home.keeps(second));
        }
    }
}

TEST_CASE(
    "a restored drawing stays kept if that is undone, is brought up to date, and goes when it is saved") {
    const Home home;
    World drawn;
    home.run(soupOn(100), [&](TestViewer& viewer) { drawn = draw(viewer); });
    home.run({}, [&](TestViewer& viewer) {
        restore(viewer);
        viewer.act({Action::undo});
    });
    CHECK(home.kept() == std::vector{drawn});

    home.run({}, [&](TestViewer& viewer) {
        restore(viewer);
        viewer.runTo(7);
        viewer.carryOut(command::Reshape{Rule::of("36", "23"), Topology::bounded, Size{120, 110}});
        drawn = viewer.state();
    });
    CHECK(home.kept() == std::vector{drawn});

    home.run({}, [&](TestViewer& viewer) {
        restore(viewer);
        viewer.carryOut(command::Save{home.sandbox / "a.rle"});
    });
    CHECK(home.sandbox.world("a.rle") == drawn);
    CHECK(home.files().empty());
}

TEST_CASE(
    "a large world is written once, at about its own size, and is not offered while it is being drawn on") {
    const Home home;
    World world{.grid = torus(2048, 2048), .generation = {BigInteger(1ULL << 63) * 1000}};
    world.cells = Soup{1}.fill(world.grid.bounds());
    World drawn;
    home.run(world, [&](TestViewer& viewer) {
        draw(viewer);
        runUntil([&] { return home.files().size() == 2 && home.files()[1].filename() == "drawing.json"; },
                 [] { std::this_thread::yield(); });
        const fs::path tiles = home.files()[0];
        const auto written = fs::last_write_time(tiles);
        CHECK(fs::file_size(tiles) < 2048 * 2048 / 8 * 11 / 10);
        CHECK(keptDrawingsIn(home.folder).empty());

        viewer.act({Action::stepForward});
        drawn = draw(viewer);
        viewer.finishKeeping();
        CHECK(fs::last_write_time(tiles) == written);
        CHECK(fs::file_size(home.files().at(1)) < 3000);
    });
    CHECK(home.kept() == std::vector{drawn});
}

TEST_CASE("a drawing on a soup of any kind comes back with that soup") {
    const auto picture = std::make_shared<Shades>(Shades{{2, 2}, {0, 255, 100, 37}});
    for (const SoupKind kind : {SoupKind::continents, SoupKind::picture}) {
        const Home home;
        World drawn;
        home.run(worldFrom(Soup{1, 0.4, kind, SoupSymmetry::quarterTurn, picture}, {Size{90, 90}}),
                 [&](TestViewer& viewer) { drawn = draw(viewer); });
        CHECK(home.kept() == std::vector{drawn});
    }
}

TEST_CASE("a drawing that cannot be kept is said to be, and is tried again at the end") {
    const Home home;
    home.sandbox.write("settings", "in the way");
    World drawn;
    home.run(soupOn(100), [&](TestViewer& viewer) {
        drawn = draw(viewer);
        runUntil([&] { return !viewer.message().empty(); }, [&] { viewer.runFrame(); });
        CHECK_SAYS(viewer.message(), "cannot be kept");
        CHECK_SAYS(refusalOf([&] { viewer.finishKeeping(); }), "cannot be kept");
        fs::remove(home.folder);
    });
    CHECK(home.kept() == std::vector{drawn});
}

TEST_CASE("a damaged drawing is refused by name, and stays where it is") {
    const Home home;
    home.run({.cells = Soup{1}.fill({0, 0, 999, 999})}, draw);
    const fs::path tiles = home.files().at(0);
    fs::resize_file(tiles, fs::file_size(tiles) - 1);
    home.run({}, [](TestViewer& viewer) {
        restore(viewer);
        CHECK_SAYS(viewer.message(), "1.tiles is damaged");
    });
    CHECK(keptDrawingsIn(home.folder).size() == 1);

    for (const auto& [index, cause] : {std::pair{R"({"version": 1, "origin": 7})", "cannot restore"},
                                       {R"({"version": 4})", "later release"},
                                       {R"({"version": 2, "origin": "x=0,y=0,rule=B3/S23:T4\n!",
            "edits": [{"generation": "0", "added": "9o!", "removed": "x=0,y=0\n!"}]})",
                                        "out of place"}}) {
        home.sandbox.write("a.json", index);
        CHECK_SAYS(refusalOf([&] { readKeptDrawing(home.sandbox / "a.json", Progress()); }), cause);
    }
}

}  // namespace
}  // namespace lifescope::testing
