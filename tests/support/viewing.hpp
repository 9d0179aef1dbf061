#pragma once

#include "support/engines.hpp"
#include "viewer/viewer.hpp"

namespace lifescope::testing {

/// Fails, rather than hangs, if it is never done.
void runUntil(auto done, auto work) {
    for (const Stopwatch watch; !done(); work())
        if (watch.elapsed() > Seconds{300}) FAIL("it never finished");
}

/// A viewer on a 640x480 screen, driven as a front end would drive it, but that waits for every frame.
class TestViewer : public Viewer {
public:
    explicit TestViewer(World world, ViewerOptions options = {.paused = true},
                        EngineSource& engines = factory())
        : Viewer(engines, std::move(world), patient(std::move(options)), {640, 480}) {
        refresh();
    }

    void runFrame() { update(Seconds{1.0 / 60}, Seconds{10}); }
    /// Runs frames until the commands are done and the camera is at rest.
    void settle() {
        runFrame();
        runUntil([&] { return caughtUp() && (!camera().gliding() || framing().following()); },
                 [&] { runFrame(); });
    }
    void act(std::initializer_list<Action> actions) {
        for (const Action action : actions) {
            REQUIRE(perform(action));
            settle();
        }
    }
    void carryOut(Command command) {
        commands().post(std::move(command));
        settle();
    }
    void pointAt(Point cell) { pointer().moveTo(camera().pixelOf({cell, {0.5, 0.5}})); }
    void drag(Tool tool, Point from, Point to) {
        pointAt(from);
        pointer().press(tool);
        pointAt(to);
        pointer().release();
        settle();
    }
    void runTo(const BigInteger& generation) {
        seek({generation});
        settle();
    }

    [[nodiscard]] Pattern cells() {
        std::optional<Cells> copied;
        commands().post(command::Copy{frame().grid.bounds()},
                        [&](const Outcome& outcome) { copied = outcome.cells; });
        runUntil([&] { return caughtUp(); }, [&] { refresh(Seconds{10}); });
        return *copied.value().expanded();
    }
    [[nodiscard]] World state() {
        Pattern now = cells();
        return {frame().grid, frame().rule, frame().generation, *frame().notes, std::move(now)};
    }
    [[nodiscard]] std::string message() {
        return notices().current() != nullptr ? notices().current()->text : "";
    }

private:
    static ViewerOptions patient(ViewerOptions options) {
        options.patience = forever;
        return options;
    }
};

inline World soupOn(Coordinate side) {
    return worldFrom(Soup{3}, {Size{side, side}});
}

/// It never repeats, so no long run of it can be skipped.
inline World chaosOn(Coordinate side) {
    return worldFrom(Soup{3}, {.size = Size{side, side}, .rule = Rule::of("34", "34")});
}

}  // namespace lifescope::testing
