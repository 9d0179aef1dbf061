#include <glm/geometric.hpp>

#include "formats/library.hpp"
#include "support/viewing.hpp"

namespace lifescope::testing {
namespace {

TEST_SUITE_BEGIN("viewer");

constexpr Seconds tick{0.05};

TEST_CASE("a tour glides down to the one thing that is happening and back, with no jumps") {
    Pattern cells = translated(*builtInPattern("pulsar").cells.expanded(), {1500, -900});
    for (Coordinate x = -2000; x < 1000; x += 50) cells.add({{x, x / 2}, {x + 1, x / 2}, {x + 2, x / 2}});
    TestViewer viewer({.grid = torus(4096, 2048), .cells = cells});
    viewer.perform(Action::tour);
    viewer.update(tick, Seconds{10});
    const Zoom far = viewer.camera().view().zoom;
    const Place pulsar{Point{1506, -894}};
    Zoom closest = far;
    for (Seconds time{}; time < Seconds{28}; time += tick) {
        const Camera before = viewer.camera();
        viewer.update(tick, Seconds{10});
        const Camera& camera = viewer.camera();
        REQUIRE(std::abs(camera.view().zoom.level - before.view().zoom.level) < 0.1);
        REQUIRE(glm::distance(camera.pixelOf(pulsar), before.pixelOf(pulsar)) < 8);
        closest = std::max(closest, camera.view().zoom);
        if (camera.view().zoom.pixelsPerCell() > 3.9)
            REQUIRE(glm::distance(camera.pixelOf(pulsar), {320, 240}) < 60);
    }
    CHECK(closest.pixelsPerCell() == doctest::Approx(4));
    CHECK(viewer.camera().view().zoom == far);
    // Somebody made it, and it still moves.
    CHECK(viewer.frame().revision.worlds == 0);

    viewer.endTour();
    CHECK(viewer.playback().speed() == Speed{});
}

TEST_CASE("a tour moves on from a soup that is dull before it has settled, behind a dark screen") {
    TestViewer viewer(soupOn(2048), {.tourPlan = Tour::Plan::newSoups});
    viewer.runTo(7000);
    viewer.perform(Action::tour);
    float darkness = 0;
    for (Seconds time{}; viewer.frame().revision.worlds == 0; time += tick) {
        REQUIRE(time < Seconds{5});
        REQUIRE_FALSE(viewer.frame().period);
        viewer.update(tick, Seconds{10});
        darkness = viewer.tour()->darkness();
    }
    CHECK(darkness == 1);
    CHECK(viewer.frame().soup->soup.shaped());
    CHECK(viewer.frame().rule == Rule{});
    for (int frame = 0; frame < 40; ++frame) viewer.update(tick, Seconds{10});
    CHECK(viewer.tour()->darkness() == 0);
    CHECK(viewer.frame().revision.worlds == 1);
}

}  // namespace
}  // namespace lifescope::testing
