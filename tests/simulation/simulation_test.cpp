#include <thread>

#include "support/sandbox.hpp"
#include "support/viewing.hpp"

namespace lifescope::testing {
namespace {

TEST_SUITE_BEGIN("simulation");

/// What is inside a simulation, with no thread, so that a test chooses exactly when things happen.
struct Parts {
    SimulationOptions options;
    EngineSource& engines;
    World start;
    MainThread mainThread;
    Inbox inbox;
    LiveWorld world{engines, mainThread, inbox, start, options};
    DrawingKeeper keeper{std::nullopt, inbox};
    CommandRunner runner{world, keeper};

    Outcome run(const Command& command, const Progress& progress = Progress()) {
        return runner.run(command, progress);
    }
    World state() { return world.snapshot(Progress()); }
};

TEST_CASE("every command, cancelled at each point where it can be, has done all of its work or none") {
    const Sandbox sandbox;
    // Tall enough to be read and written in several bands.
    const Grid grid = torus(64, 64 * 1100);
    const Progress unwatched;
    writePatternFile(sandbox / "a.mc", {grid, {}, {3}, {}, Soup{2, 0.01}.fill(grid.bounds())}, unwatched);
    const std::vector<Command> commands{command::Open{sandbox / "a.mc"},
                                        command::Save{sandbox / "out.rle"},
                                        command::Reshape{Rule::of("36", "23")},
                                        command::Reshape{.topology = Topology::infinite},
                                        command::Refill{grid.bounds()},
                                        command::Copy{grid.bounds(), command::Copy::Original::erased},
                                        command::Stamp{glider(), {5, 5}},
                                        command::SwitchEngine{EngineKind::cpu},
                                        command::Reseed{{7, 0.01}}};
    for (const Command& command : commands) {
        INFO("command ", &command - commands.data());
        const World start = worldFrom(Soup{1, 0.01}, {grid.size});
        Parts calm{{EngineKind::cpu}, factory(), start};
        REQUIRE(calm.run(command).status == Outcome::Status::done);

        Parts parts{{EngineKind::cpu}, factory(), start};
        const World before = parts.state();
        sandbox.write("out.rle", "old");
        int cancelled = 0;
        for (;; ++cancelled) {
            std::stop_source stop;
            int reports = 0;
            if (cancelled == 0) stop.request_stop();
            Activity last{"nothing"};
            const Progress progress(stop.get_token(), [&](const Activity& activity) {
                // Work on another thread is reported for as long as it takes, though it has got no further.
                if (activity.label == last.label && activity.fraction == last.fraction) return;
                last = activity;
                if (++reports == cancelled) stop.request_stop();
            });
            const Outcome outcome = parts.run(command, progress);
            if (outcome.status == Outcome::Status::done) break;
            REQUIRE(outcome.status == Outcome::Status::cancelled);
            REQUIRE(parts.state() == before);
            REQUIRE(parts.world.history().undoList.undoGoal() == nullptr);
            REQUIRE(sandbox.read("out.rle") == "old");
            REQUIRE(sandbox.files().size() == 2);
        }
        CHECK(cancelled > 0);
        CHECK(parts.state() == calm.state());
    }
}

TEST_CASE("opening a large tree can be cancelled while it is planted") {
    const Sandbox sandbox;
    writePatternFile(sandbox / "a.mc", {.cells = Soup{1}.fill({0, 0, 1024, 1024})}, Progress());
    std::stop_source stop;
    // The fraction starts again once the text has been read.
    double before = 0;
    const Progress progress(stop.get_token(), [&](const Activity& activity) {
        if (activity.fraction < std::exchange(before, activity.fraction)) stop.request_stop();
    });
    CHECK_SAYS(refusalOf([&] { readPatternFile(sandbox / "a.mc", progress); }), "cancelled");
}

TEST_CASE("frames keep coming, with new views, while a file that is being opened holds back its bytes") {
    const Sandbox sandbox;
    sandbox.run("mkfifo slow.rle");
    TestViewer viewer(soupOn(300));
    viewer.commands().post(command::Open{sandbox / "slow.rle"});
    runUntil([&] { return viewer.activity().has_value(); }, [&] { viewer.refresh(); });
    CHECK(viewer.activity()->label == "Opening");
    const auto image = viewer.frame().view(ViewId::main)->image;
    viewer.camera().drag({50, 50});
    viewer.refresh();
    CHECK(viewer.frame().view(ViewId::main)->image != image);

    sandbox.write("slow.rle", "3o!");
    viewer.settle();
    CHECK(viewer.frame().population == 3);
}

TEST_CASE("an engine on the processor plays on between frames, and a frame never changes") {
    Simulation simulation(factory(), soupOn(64), {});
    const FrameRequest look{.views = {{ViewId::main, Camera(torus(64, 64), {64, 64})}}};
    FrameRequest play = look;
    play.elapsed = Seconds{0.01};
    simulation.frame(look, forever);
    simulation.setPace({true, {Speed::Unit::perFrame, {500}}});
    const auto first = simulation.frame(play, forever);
    const DensityImage seen = first->view(ViewId::main)->image->inMemory;
    CHECK(first->behind);
    // None of these gives it any time.
    runUntil([&] { return !simulation.frame(look, forever)->behind; },
             [] { std::this_thread::sleep_for(std::chrono::milliseconds(2)); });
    CHECK(simulation.latest()->generation == Generation{500});
    CHECK(first->generation == Generation{0});
    CHECK(first->view(ViewId::main)->image->inMemory == seen);
}

TEST_CASE("a simulation can be destroyed in the middle of anything, on any engine") {
    for (const EngineKind kind : {EngineKind::cpu, EngineKind::fragment}) {
        std::optional<Ticket> endless;
        {
            Simulation simulation(factory(), chaosOn(200), {.engine = kind});
            endless = simulation.post(command::Seek{{1ULL << 60}});
            simulation.post(command::Reseed{});
            CHECK_FALSE(simulation.await(*endless, Seconds{0.05}));
        }
        CHECK((!endless->done() || endless->outcome().status == Outcome::Status::cancelled));
    }
}

TEST_CASE("generations go on past 2^64, and can be undone and rewound there") {
    const BigInteger far = BigInteger(1ULL << 63) * 4;
    TestViewer viewer({.generation = {far - 2}, .cells = glider()});
    viewer.runTo(far + 6);
    CHECK(viewer.cells() == translated(glider(), {2, 2}));
    viewer.act({Action::clear, Action::undo});
    CHECK(viewer.frame().generation == Generation{far + 6});
    viewer.runTo(far + 2);
    CHECK(viewer.cells() == translated(glider(), {1, 1}));
}

TEST_CASE("history keeps to its budget, and with none can still undo a reseed") {
    for (const Bytes budget : {Bytes{0}, Bytes{200'000}}) {
        Parts parts{{.engine = EngineKind::cpu, .historyBudget = budget}, factory(), soupOn(512)};
        parts.run(command::Seek{{100'000}});
        const World before = parts.state();
        const History& history = parts.world.history();
        CHECK(history.memory() <= std::max(budget, Bytes{1000}));
        CHECK((history.memory() > before.cells.memory()) == (budget.count > 0));
        parts.run(command::Reseed{{4}});
        parts.run(command::Undo{});
        CHECK(parts.state() == before);
    }
}

TEST_CASE("a world that was left without its checkpoints takes no memory, and can be gone back to") {
    Parts parts{{.engine = EngineKind::cpu}, factory(), soupOn(512)};
    parts.run(command::Seek{{100'000}});
    const World before = parts.state();
    REQUIRE(parts.world.history().memory() > before.cells.memory());
    parts.run(command::Reseed{.soup = {4}, .checkpoints = command::Reseed::Checkpoints::dropped});
    CHECK(parts.world.history().memory() < Bytes{2000});
    parts.run(command::Undo{});
    CHECK(parts.state() == before);
}

TEST_CASE("checkpoints thin out with age, so that going back costs a share of the time since") {
    History history({torus(8, 8)}, Bytes::mebibytes(64));
    const Generation& now = history.timeline.now().generation;
    for (int count = 0; count < 3000; ++count) {
        history.timeline.reach(now + 100);
        history.addCheckpoint(history.timeline.change(), now, glider());
    }
    for (Generation goal = now; goal > Generation{1000};) {
        goal = goal - 997;
        const ReplayStart start =
            history.replayStartFor(history.timeline.change(), goal, History::Present::held);
        REQUIRE(goal - start.generation <= 100 + (now - goal) / 5);
    }
}

TEST_CASE("a tree that has grown to its limit is saved within the limit, and can be rewound") {
    for (const EngineKind kind : {EngineKind::hashlife, EngineKind::automatic}) {
        EngineFactory engines({.memoryLimit = Bytes::mebibytes(2)});
        Parts parts{
            {kind}, engines, {.rule = Rule::of("3", "012345678"), .cells = Soup{1}.fill({0, 0, 30, 30})}};
        CHECK_SAYS(parts.run(command::Seek{{1'000'000}}).text, "memory limit");
        const World full = parts.state();
        parts.world.use(Progress(), [&](Engine& engine) { CHECK(engine.memory() <= Bytes::mebibytes(1)); });
        for (const Generation& goal :
             {Generation{5}, full.generation - 8, full.generation - 16, full.generation})
            CHECK(parts.run(command::Seek{goal}).text == "");
        CHECK(parts.state() == full);
    }
}

TEST_CASE("a plane that has grown to its limit is rewound in the same engine, and saved within the limit") {
    struct Counting : EngineSource {
        EngineFactory inner{{.memoryLimit = Bytes::mebibytes(2)}};
        int made = 0;

        std::unique_ptr<Engine> make(EngineKind kind, const Grid& grid, const Rule& rule) override {
            return ++made, inner.make(kind, grid, rule);
        }
        [[nodiscard]] bool suits(EngineKind kind, const Grid& grid, const Rule& rule) const override {
            return inner.suits(kind, grid, rule);
        }
        [[nodiscard]] std::string_view nameOf(EngineKind kind) const override { return inner.nameOf(kind); }
    } engines;
    // Life without Death leaves only still life behind it, which needs no room to step.
    Parts parts{{EngineKind::sparse},
                engines,
                {.rule = Rule::of("3", "012345678"), .cells = Soup{1}.fill({0, 0, 30, 30})}};
    CHECK_SAYS(parts.run(command::Seek{{1'000'000}}).text, "memory limit");
    const World full = parts.state();
    parts.world.use(Progress(), [&](Engine& engine) {
        CHECK(Bytes{engine.memory().count + full.cells.memory().count} <= Bytes::mebibytes(2));
    });
    // The second leaves a checkpoint for the third, unless that would be a dead end.
    for (const Generation& goal : {Generation{5}, full.generation - 8, full.generation - 16, full.generation})
        CHECK(parts.run(command::Seek{goal}).status == Outcome::Status::done);
    CHECK(parts.state() == full);
    CHECK(engines.made == 1);

    const Sandbox sandbox;
    sandbox.write("wide.rle", "999999o!");
    CHECK_SAYS(parts.run(command::Open{sandbox / "wide.rle"}).text, "memory limit");
    CHECK(parts.state() == full);
}

}  // namespace
}  // namespace lifescope::testing
