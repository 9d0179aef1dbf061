#include <glm/geometric.hpp>

#include "camera/frame_plan.hpp"
#include "core/gliders.hpp"
#include "formats/library.hpp"
#include "support/viewing.hpp"

namespace lifescope::testing {
namespace {

TEST_SUITE_BEGIN("camera");

TEST_CASE("zooming holds the place under the cursor, at the origin and far from it") {
    for (const Coordinate far : {Coordinate{0}, Coordinate{1} << 40, -(Coordinate{1} << 59)}) {
        Camera camera({}, {1920, 1080});
        camera.jumpTo({{{far, far}}, {2}});
        const Pixels cursor{1700.5, 33.5};
        const Place held = camera.placeAt(cursor);
        for (const double level : {6.0, -7.5, 3.0}) {
            for (camera.zoomTo({level}, cursor); camera.gliding(); camera.animate(Seconds{0.016}))
                CHECK(glm::distance(camera.pixelOf(held), cursor) < 1e-6);
            CHECK(camera.view().zoom.level == level);
        }
    }
}

TEST_CASE("a view far out is planned exactly as one at the origin") {
    Camera near({}, {801, 603});
    Camera far = near;
    for (const double level : {5.3, 0.0, -4.4}) {
        near.jumpTo({{{3, -5}, {0.3, 0.9}}, {level}});
        far.jumpTo({{Point{3, -5} + Point{Coordinate{1} << 40, Coordinate{1} << 58}, {0.3, 0.9}}, {level}});
        CHECK(FramePlan(near).x.spans.at(0).texel == FramePlan(far).x.spans.at(0).texel);
        CHECK(FramePlan(near).y.spans.at(0).texel == FramePlan(far).y.spans.at(0).texel);
    }
}

TEST_CASE("a plan stays within the grid and the screen's cost, and shows each pixel its own square") {
    Dice dice(1);
    for (int round = 0; round < 3000; ++round) {
        CAPTURE(round);
        const Size size{dice.between(1, 1 << dice.between(1, 16)), dice.between(1, 3000)};
        const Grid grid =
            dice.oneIn(3) ? Grid{} : Grid{dice.oneIn(3) ? Topology::bounded : Topology::torus, size};
        Camera camera(grid, {dice.between(1, 900), dice.between(1, 700)});
        camera.jumpTo({{dice.pointIn(Rect::centred({200'000, 9000})), {0.25, 0.5}},
                       {static_cast<double>(dice.between(-40, 24)) / 4}});
        camera.setTiled(dice.oneIn(2));
        const FramePlan plan(camera);
        REQUIRE(plan.x.count <= camera.screen().width * 112 / 100 + 8);
        for (const DensityPatch& patch : plan.request.patches)
            REQUIRE((!grid.finite() ||
                     Rect::at({}, size).coarsened(plan.scale.square()).contains(patch.squares)));
        if (grid.wraps()) REQUIRE_FALSE(plan.x.spans.empty());
        for (const FramePlan::Span& span : plan.x.spans) {
            const Coordinate pixel = dice.between(span.begin, span.end - 1);
            const double texel =
                span.texel + (static_cast<double>(pixel - span.begin) + 0.5) / plan.pixelsPerTexel;
            REQUIRE(texel >= 0);
            REQUIRE(texel <= static_cast<double>(plan.x.count));
            // To within the half pixel by which texels are put on the pixels, and a square that a seam cuts
            // short.
            const Coordinate square =
                narrowed(plan.request.origin.x) + plan.x.first + static_cast<Coordinate>(texel);
            const Coordinate expected =
                divideDown(narrowed(grid.wrapped(camera.placeAt({pixel + 0.5, 0}).cell) - grid.anchor()).x,
                           plan.scale.side());
            const Coordinate apart =
                grid.wraps() ? modulo(square - expected + 1, plan.x.total) - 1 : square - expected;
            REQUIRE(std::abs(apart) <= 1);
        }
    }
}

TEST_CASE("fit shows the whole pattern, however large") {
    for (const Coordinate reach : {Coordinate{10}, Coordinate{70'000}, coordinateLimit - 100}) {
        TestViewer viewer({.cells = Pattern{{-reach, 5}, {reach, reach / 2}}});
        viewer.act({Action::actualSize, Action::panLeft, Action::fit});
        for (const Point cell : {Point{-reach, 5}, Point{reach, reach / 2}}) {
            const Pixels pixel = viewer.camera().pixelOf({cell, {0.5, 0.5}});
            CHECK((pixel.x >= 0 && pixel.x <= 640 && pixel.y >= 0 && pixel.y <= 480));
        }
    }
}

TEST_CASE("follow keeps a fast glider in view") {
    TestViewer viewer({.cells = glider()}, {.speed = {Speed::Unit::perFrame, {4000}}});
    viewer.perform(Action::follow);
    for (int frame = 0; frame < 20; ++frame) viewer.runFrame();
    viewer.perform(Action::toggleRunning);
    for (int frame = 0; frame < 60; ++frame) viewer.runFrame();
    CHECK(viewer.cells().bounds().left >= 10'000);
    CHECK(glm::distance(viewer.camera().pixelOf(Place::centreOf(viewer.cells().bounds())), {320, 240}) < 2);
    CHECK(viewer.idle());
}

TEST_CASE("fit can leave out escaping gliders, in any phase") {
    TestViewer viewer(worldFrom(builtInPattern("r-pentomino")),
                      {.paused = true, .gliders = Gliders::ignored});
    for (const int generation : {2000, 2001, 2002, 2003}) {
        viewer.runTo(generation);
        viewer.act({Action::fit});
        CHECK(viewer.frame().extent.width() < 120);
        CHECK(cropped(viewer.cells(), narrowed(viewer.frame().extent)).population() == 116 - 6 * 5);
    }
    viewer.options().gliders = Gliders::framed;
    viewer.act({Action::fit});
    const BigRect framed = viewer.frame().extent;
    CHECK(framed == viewer.cells().bounds());
    CHECK(boundsWithoutGliders(glider()) == glider().bounds());
}

TEST_CASE("on a torus the camera can be any number of laps out") {
    TestViewer viewer({torus(64, 64)});
    const BigInteger far = BigInteger(1ULL << 63) * 64;
    viewer.camera().jumpTo({{{far + 5, 7 - far}}, {3}});
    viewer.act({Action::dropGlider});
    CHECK(viewer.cells().bounds().centre() == Point{5, 7});
}

TEST_CASE("each way of rounding a zoom leaves the cells in view") {
    const auto pixelsPerCell = [](Coordinate side, Rounding rounding) {
        return doctest::Approx(fittingZoom({side, 1}, {1000, 1000}, rounding).pixelsPerCell());
    };
    CHECK(pixelsPerCell(300, Rounding::none) == 1000.0 / 300);
    CHECK(pixelsPerCell(300, Rounding::wholePixels) == 3);
    CHECK(pixelsPerCell(300, Rounding::powerOfTwo) == 2);
    CHECK(pixelsPerCell(3000, Rounding::wholePixels) == 1.0 / 3);
    CHECK(pixelsPerCell(3800, Rounding::evenIfClose) == 0.25);
    CHECK(pixelsPerCell(2500, Rounding::evenIfClose) == 0.388);
}

TEST_CASE("a soup opens close enough to see its cells, unless it is to be fitted") {
    const World soup = worldFrom(Soup{1}, {Size{1024, 1024}});
    CHECK(TestViewer(soup).camera().view().zoom.pixelsPerCell() == 4);
    CHECK(TestViewer(soup, {.paused = true, .framing = {.fit = true}}).camera().view().zoom.pixelsPerCell() <
          0.47);
}

}  // namespace
}  // namespace lifescope::testing
