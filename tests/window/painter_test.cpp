#include <cmath>

#include "simulation/simulation.hpp"
#include "support/engines.hpp"
#include "window/keys.hpp"
#include "window/painter.hpp"

namespace lifescope::testing {
namespace {

TEST_SUITE_BEGIN("painter");

constexpr Look plain{.gridLines = false, .trails = false, .activity = false};

int brightness(const Picture::Pixel& pixel) {
    return pixel[0] + pixel[1] + pixel[2];
}

/// A simulation, a camera and a painter.
struct Scene {
    std::shared_ptr<gl::Context> context = factory().context();
    Simulation simulation;
    Camera camera;
    Painter painter;

    Scene(EngineKind kind, const Grid& grid, Cells cells)
        : simulation(factory(), {.grid = grid, .cells = std::move(cells)}, {.engine = kind}),
          camera(grid, {320, 200}) {}

    void look() {
        painter.look(*simulation.frame({.views = {{ViewId::main, camera}}}, forever), ViewId::main);
    }
    void step() {
        simulation.await(simulation.post(command::StepForward{}), forever);
        look();
    }
    Picture picture(const Look& style = plain) {
        look();
        return painter.picture(style);
    }
    Picture::Pixel pixelOf(Point cell, const Look& style) {
        const Pixels place = camera.pixelOf({cell, {0.5, 0.5}});
        return picture(style)[{static_cast<Coordinate>(place.x), static_cast<Coordinate>(place.y)}];
    }
};

TEST_CASE("zoomed in, each pixel shows its own cell: across seams, at dead edges and far out") {
    const Point far{Coordinate{1} << 40, -(Coordinate{1} << 50)};
    for (const auto& [kind, grid, centre] :
         {std::tuple{EngineKind::fragment, torus(333, 211), Point{166, -105}},
          {EngineKind::cpu, torus(333, 211), {500, 100}},
          {EngineKind::fragment, bounded(333, 211), {160, 100}},
          {EngineKind::sparse, {}, far}}) {
        const Pattern cells =
            Soup{1}.fill(grid.finite() ? grid.bounds() : Rect::centred({400, 300}).moved(far));
        Scene scene(kind, grid, cells);
        for (const double level : {0.0, 2.0, 2.5, 6.0}) {
            CAPTURE(level);
            scene.camera.jumpTo({{centre}, {level}});
            const Picture picture = scene.picture();
            int wrong = 0;
            for (Coordinate index = 0; index < picture.size.area(); ++index) {
                const Pixels corner = pixelsOf({index % 320, index / 320});
                const Point cell = narrowed(scene.camera.placeAt(corner + 0.01).cell);
                if (cell != narrowed(scene.camera.placeAt(corner + 0.99).cell)) continue;
                wrong +=
                    (brightness(picture.pixels[index]) > 300) != cells.contains(grid.wrapped(cell)) ? 1 : 0;
            }
            CHECK(wrong == 0);
        }
    }
}

TEST_CASE("zoomed out, a lone glider shows wherever the camera is") {
    for (const auto& [kind, grid] :
         {std::pair{EngineKind::fragment, torus(8192, 8192)}, {EngineKind::sparse, {}}}) {
        Scene scene(kind, grid, glider());
        const int background = brightness(scene.picture()[{0, 0}]);
        Dice dice(1);
        for (int step = 0; step < (grid.finite() ? 7 : 50); ++step) {
            scene.camera.jumpTo({{}, {-0.3 - 0.9 * step}});
            scene.camera.drag(Pixels(dice.between(0, 99), dice.between(0, 99)) / 10.0);
            int brightest = 0;
            for (const auto& pixel : scene.picture({}).pixels)
                brightest = std::max(brightest, brightness(pixel));
            CHECK(brightest > background + 150);
        }
    }
}

TEST_CASE("zoomed out, brightness follows density, and the noise has no moire") {
    double previous = 0;
    for (const double density : {0.03, 0.12, 0.3, 0.5}) {
        Scene scene(EngineKind::cpu, torus(4096, 4096), SoupPatch{{1, density}, {4096, 4096}});
        // Texels of 1.05 pixels beat against the pixels every 21 columns.
        scene.camera.setScreen({420, 500});
        scene.camera.jumpTo({{}, Zoom::of(1.05 / 8)});
        const Picture picture = scene.picture();
        std::array<double, 21> sums{};
        std::array<double, 21> squares{};
        for (std::size_t index = 0; index < picture.pixels.size(); ++index) {
            const double value = brightness(picture.pixels[index]);
            sums.at(index % 21) += value / 10'000;
            squares.at(index % 21) += value * value / 10'000;
        }
        std::array<double, 21> spreads{};
        std::ranges::transform(sums, squares, spreads.begin(),
                               [](double mean, double square) { return std::sqrt(square - mean * mean); });
        CHECK(std::ranges::max(spreads) < 1.15 * std::ranges::min(spreads));
        CHECK(sums[0] > previous + 40);
        previous = sums[0];
    }
}

TEST_CASE("ash cools while a glider stays hot, and its trail stays put under pan and zoom") {
    Pattern cells = glider();
    cells.add({{-12, 0}, {-11, 0}, {-10, 0}, {-12, 9}, {-11, 9}, {-12, 10}, {-11, 10}});
    Scene scene(EngineKind::cpu, torus(500, 500), cells);
    scene.camera.jumpTo({{}, {2}});
    for (int generation = 0; generation < 60; ++generation) scene.step();
    const Look look{.gridLines = false};
    const Picture::Pixel settled{0x4F, 0x7B, 0xE8, 0xFF};
    CHECK(scene.pixelOf({-11, 0}, look) == settled);
    CHECK(scene.pixelOf({-12, 9}, look) == settled);
    CHECK(scene.pixelOf({17, 17}, look)[1] > 0xD0);

    const Point behind{15, 15};
    const Picture::Pixel trail = scene.pixelOf(behind, look);
    CHECK(brightness(trail) > brightness(scene.pixelOf({20, 0}, look)) + 10);
    scene.camera.drag({-37, 21});
    CHECK(scene.pixelOf(behind, look) == trail);
    scene.camera.jumpTo({{behind}, {4}});
    CHECK(scene.pixelOf(behind, look) == trail);
}

TEST_CASE("keys are named once each, on any layout") {
    const auto pressed = [](SDL_Keycode code, SDL_Scancode position, Uint16 modifiers = 0) {
        return keyName({.key = {.type = SDL_KEYDOWN, .keysym = {position, code, modifiers}}});
    };
    const auto typed = [](char letter) {
        return keyName({.text = {.type = SDL_TEXTINPUT, .text = {letter}}});
    };
    CHECK(pressed(SDLK_z, SDL_SCANCODE_W, KMOD_LCTRL | KMOD_LSHIFT) == "Ctrl+Shift+Z");
    CHECK(pressed(0x43A, SDL_SCANCODE_R) == "R");
    CHECK(pressed(0x431, SDL_SCANCODE_COMMA) == ",");
    CHECK(pressed(SDLK_6, SDL_SCANCODE_6).empty());
    CHECK(typed('-') == "-");
    CHECK(typed('r').empty());
}

}  // namespace
}  // namespace lifescope::testing
