#pragma once

#include "support/engines.hpp"
#include "viewer/viewer.hpp"

namespace lifescope::testing {

/// Fails, rather than hangs, if it is never done.
void runUntil(auto done, auto work) {
    for (const Stopwatch watch; !done(); work())
        if (watch.elapsed() > Seconds{300}) FAIL("it never finished");
}

/// A paused viewer on a 640x480 screen, driven as a front end would drive it.
class TestViewer : public Viewer {
public:
    explicit TestViewer(World world, ViewerOptions options = {.paused = true})
        : Viewer(maker(), std::move(world), options, {640, 480}) {}

    void frame() { update(Seconds{1.0 / 60}, Seconds{10}); }
    /// Runs frames until the commands are done and the camera is at rest.
    void settle() {
        frame();
        runUntil([&] { return session().jobs().idle() && (!camera().gliding() || following()); },
                 [&] { frame(); });
    }
    void act(std::initializer_list<Action> actions) {
        for (const Action action : actions) {
            REQUIRE(perform(action));
            settle();
        }
    }
    void pointAt(Point cell) { point(camera().pixelOf({cell, {0.5, 0.5}})); }
    void drag(Tool tool, Point from, Point to) {
        pointAt(from);
        press(tool);
        pointAt(to);
        release();
        settle();
    }
    void runTo(std::uint64_t generation) {
        seek({generation});
        settle();
    }

    [[nodiscard]] Pattern cells() { return session().engine().readAll(); }
    [[nodiscard]] World state() {
        World world = session().outline();
        world.cells = cells();
        return world;
    }
    [[nodiscard]] std::string message() const { return notice() != nullptr ? notice()->text : ""; }
};

}  // namespace lifescope::testing
