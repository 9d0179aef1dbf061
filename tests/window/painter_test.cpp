#include <cmath>
#include <set>

#include "simulation/simulation.hpp"
#include "support/engines.hpp"
#include "viewer/palette.hpp"
#include "window/keys.hpp"
#include "window/painter.hpp"

namespace lifescope::testing {
namespace {

TEST_SUITE_BEGIN("painter");

constexpr Look plain{.effects = plainEffects, .gridLines = false, .activity = false};

int brightness(const Picture::Pixel& pixel) {
    return pixel[0] + pixel[1] + pixel[2];
}

/// A simulation, a camera and a painter.
struct Scene {
    std::shared_ptr<gl::Context> context = factory().context();
    Simulation simulation;
    Camera camera;
    Painter painter;

    Scene(EngineKind kind, const Grid& grid, Cells cells, const Rule& rule = {})
        : simulation(factory(), {.grid = grid, .rule = rule, .cells = std::move(cells)}, {.engine = kind}),
          camera(grid, {320, 200}) {
        camera.setLattice(Lattice::of(rule));
    }

    void look(const Look& style, const Timing& timing = {}) {
        painter.look(*simulation.frame({.views = {{ViewId::main, camera}}}, forever), ViewId::main, style,
                     timing);
    }
    void runTo(std::uint64_t generation) {
        simulation.await(simulation.post(command::Seek{{generation}}), forever);
    }
    void play(int generations, const Look& style, const Timing& timing = {}) {
        for (; generations > 0; --generations) {
            simulation.await(simulation.post(command::StepForward{}), forever);
            look(style, timing);
        }
    }
    Picture picture(const Look& style = plain) {
        look(style);
        return painter.picture();
    }
    Picture::Pixel pixelOf(Point cell, const Look& style) {
        const Pixels place = camera.pixelOf({cell, {0.5, 0.5}});
        return picture(style)[{static_cast<Coordinate>(place.x), static_cast<Coordinate>(place.y)}];
    }
};

TEST_CASE("each hexagon has the pixels that point at it, across seams and along tubes too") {
    for (const Grid& grid : {torus(33, 21), parseGrid("T0,21"), Grid{}}) {
        const Pattern cells = Soup{1}.fill(Rect::centred(grid.sizeOr(100)));
        Scene scene(EngineKind::automatic, grid, cells, ruleOf("B2/S34H"));
        scene.camera.setTiled(true);
        scene.camera.jumpTo({{{16, 10}, {0.3, 0.7}}, {4.3}});
        const Picture picture = scene.picture();
        int wrong = 0;
        int tried = 0;
        for (Coordinate index = 0; index < picture.size.area(); ++index) {
            const Pixels pixel = pixelsOf({index % 320, index / 320}) + 0.5;
            const BigPoint cell = scene.camera.cellAt(pixel);
            const auto isSame = [&](Pixels step) { return scene.camera.cellAt(pixel + step) == cell; };
            if (!std::ranges::all_of(std::array{Pixels(2, 2), Pixels(-2, 2), Pixels(2, -2), Pixels(-2, -2)},
                                     isSame))
                continue;
            ++tried;
            wrong += (brightness(picture.pixels[index]) > 150) != cells.contains(grid.wrapped(narrowed(cell)))
                         ? 1
                         : 0;
        }
        CHECK(tried > 30'000);
        CHECK(wrong == 0);
    }
}

TEST_CASE("in every theme each state has its own colour, which is drawn; and from afar all of them show") {
    for (const char* text : {"LifeSuper", "23/23/8"}) {
        const Rule rule = ruleOf(text);
        Pattern cells;
        for (int state = 1; state < rule.states; ++state)
            Pattern::Writer(cells).addInState({state - 13, 0}, 1, state);
        Scene scene(EngineKind::fragment, torus(4096, 4096), cells, rule);
        for (const auto& [name, theme] : themes) {
            scene.camera.jumpTo({{}, {3}});
            std::set<Picture::Pixel> seen;
            for (int state = 0; state < rule.states; ++state) {
                const Picture::Pixel pixel = scene.pixelOf({state - 13, 0}, {theme, plainEffects});
                seen.insert(pixel);
                for (int channel = 0; channel < 3; ++channel)
                    CHECK(std::abs(pixel[channel] - 255 * colourOf(state, rule, theme)[channel]) < 2);
            }
            CHECK(std::ssize(seen) == rule.states);
        }
        Scene ghost(EngineKind::cpu, torus(4096, 4096), restated(cells, [](State) { return 2; }), rule);
        ghost.camera.jumpTo({{}, {-4}});
        CHECK(brightness(ghost.pixelOf({-10, 0}, plain)) > brightness(ghost.pixelOf({500, 0}, plain)) + 60);
    }
}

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
                    (brightness(picture.pixels[index]) > 150) != cells.contains(grid.wrapped(cell)) ? 1 : 0;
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

double meanBrightness(const Picture& picture, const Rect& pixels) {
    double sum = 0;
    for (Coordinate y = pixels.top; y < pixels.bottom; ++y)
        for (Coordinate x = pixels.left; x < pixels.right; ++x) sum += brightness(picture[{x, y}]);
    return sum / static_cast<double>(pixels.size().area());
}

TEST_CASE("zoomed out, brightness follows density") {
    Scene scene(EngineKind::cpu, torus(2560, 1600), SoupPatch{{1, 0.5, SoupKind::gradient}, {2560, 1600}});
    scene.camera.jumpTo({{}, {-3}});
    const Picture picture = scene.picture();
    for (Coordinate left = 0; left < 240; left += 80)
        CHECK(meanBrightness(picture, Rect::at({left + 80, 0}, {80, 200})) >
              meanBrightness(picture, Rect::at({left, 0}, {80, 200})) + 15);
}

TEST_CASE("zoomed out, the noise has no moire") {
    for (const double density : {0.03, 0.12, 0.5}) {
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
    }
}

TEST_CASE("a fresh soup does not glare, ash lies near black, and one fire in it stands out") {
    const Rect screen = Rect::at({}, {320, 200});
    Scene fresh(EngineKind::cpu, torus(10240, 6400), SoupPatch{{1}, {10240, 6400}});
    fresh.camera.jumpTo({{}, {-5}});
    CHECK(meanBrightness(fresh.picture({}), screen) < 280);

    Pattern ash;
    for (Coordinate y = -3200; y < 3200; y += 16)
        for (Coordinate x = -5120; x < 5120; x += 16) ash.add({{x, y}, {x + 1, y}, {x + 2, y}});
    ash.add(translated(glider(), {7, 7}));
    Scene settled(EngineKind::cpu, torus(10240, 6400), ash);
    settled.camera.jumpTo({{}, {-5}});
    const Picture picture = settled.picture({});
    CHECK(meanBrightness(picture, screen) < 130);
    CHECK(brightness(picture[{160, 100}]) > 450);
    // The glow.
    CHECK(brightness(picture[{163, 100}]) > brightness(picture[{200, 100}]) + 20);
}

TEST_CASE("the exposure follows a change gradually") {
    const auto afterOneStep = [](Seconds elapsed) {
        // Nearly all of so thick a soup dies at once.
        Scene scene(EngineKind::cpu, torus(2560, 1600), SoupPatch{{1, 0.85}, {2560, 1600}});
        scene.camera.jumpTo({{}, {-3}});
        scene.look({});
        scene.play(1, {}, {elapsed});
        return meanBrightness(scene.painter.picture(), Rect::at({}, {320, 200}));
    };
    CHECK(afterOneStep(Seconds{0.016}) + 3 < afterOneStep(Seconds{0.3}));
    CHECK(afterOneStep(Seconds{0.3}) + 3 < afterOneStep(forever));
}

Pattern gliderAndAsh() {
    Pattern cells = glider();
    cells.add({{-12, 0}, {-11, 0}, {-10, 0}, {-12, 9}, {-11, 9}, {-12, 10}, {-11, 10}});
    return cells;
}

TEST_CASE("ash is cold and all of a glider is hot, with no past to go by") {
    for (const EngineKind kind : {EngineKind::cpu, EngineKind::fragment}) {
        Scene scene(kind, torus(500, 500), gliderAndAsh());
        scene.camera.jumpTo({{}, {2}});
        scene.runTo(60);
        const Look look{.effects = plainEffects};
        const Picture::Pixel settled{0x4F, 0x7B, 0xE8, 0xFF};
        CHECK(scene.pixelOf({-11, 0}, look) == settled);
        CHECK(scene.pixelOf({-12, 9}, look) == settled);
        translated(glider(), {15, 15}).forEachCell([&](Point cell) {
            CHECK(scene.pixelOf(cell, look)[1] > 0xD0);
        });
    }
}

TEST_CASE("a trail stays put under pan and zoom, and lasts as long as it is set to") {
    for (const int frames : {24, Effects::longestTrail}) {
        Scene scene(EngineKind::cpu, torus(500, 500), gliderAndAsh());
        scene.camera.jumpTo({{}, {2}});
        const Look look{.effects = {.glow = false, .rounded = false, .trailFrames = frames},
                        .gridLines = false};
        scene.play(60, look);
        const Point behind{15, 15};
        const Picture::Pixel trail = scene.pixelOf(behind, look);
        const int background = brightness(scene.pixelOf({20, 0}, look));
        CHECK(brightness(trail) > background + 10);
        CHECK((brightness(scene.pixelOf({3, 3}, look)) > background + 10) == (frames > 60));
        scene.camera.drag({-37, 21});
        CHECK(scene.pixelOf(behind, look) == trail);
        scene.camera.jumpTo({{behind}, {4}});
        CHECK(std::abs(brightness(scene.pixelOf(behind, look)) - brightness(trail)) < 6);
    }
}

TEST_CASE("zooming in on a paused world shows what opening there would") {
    const SoupPatch soup{{1}, {2048, 2048}};
    Scene zoomed(EngineKind::cpu, torus(2048, 2048), soup);
    zoomed.camera.jumpTo({{}, {-3}});
    zoomed.play(30, {});
    Scene opened(EngineKind::cpu, torus(2048, 2048), soup);
    opened.runTo(30);
    for (Scene* scene : {&zoomed, &opened}) scene->camera.jumpTo({{}, {3}});
    CHECK(zoomed.picture({}).pixels == opened.picture({}).pixels);
}

TEST_CASE("cells are rounded, fade in, and show their age") {
    // Three cells of a block grow the fourth.
    Scene scene(EngineKind::cpu, torus(64, 64),
                Pattern{{0, 0}, {1, 0}, {0, 1}, {-4, 0}, {-3, 0}, {-4, 1}, {-3, 1}});
    scene.camera.jumpTo({{}, {5}});
    const Look look{.effects = {.glow = false, .age = true, .trailFrames = 0}, .gridLines = false};
    const Picture first = scene.picture(look);
    CHECK(brightness(first[{160 + 16, 100 + 3}]) > 300);
    CHECK(brightness(first[{160 + 2, 100 + 2}]) < 100);

    const Timing timing{Seconds{0.05}, Seconds{0.2}};
    scene.play(1, look, timing);
    int last = 0;
    for (int frame = 0; frame < 4; ++frame, scene.look(look, timing)) {
        const int born = brightness(scene.painter.picture()[{160 + 48, 100 + 48}]);
        CHECK(born > last + 20);
        last = born;
    }

    const auto redOf = [&](Point cell) { return scene.pixelOf(cell, look)[0]; };
    CHECK(redOf({0, 0}) > redOf({-4, 0}) + 100);
    scene.runTo(Effects::generationsOfYouth + 10);
    CHECK(redOf({0, 0}) == redOf({-4, 0}));
}

TEST_CASE("the grid lines at multiples of ten are heavier, on any grid and far out") {
    for (const auto& [grid, x] : {std::pair{torus(333, 211), Coordinate{-30}}, {Grid{}, 1'000'000'000'000}}) {
        Scene scene(EngineKind::automatic, grid, Pattern{});
        scene.camera.jumpTo({{{x, 3}, {0, 0.5}}, {4}});
        const Picture picture = scene.picture({.effects = plainEffects, .activity = false});
        const auto lineAt = [&](Coordinate cells) {
            return brightness(picture[{159 + 16 * cells, 100}]) +
                   brightness(picture[{160 + 16 * cells, 100}]);
        };
        for (Coordinate cells = -9; cells <= 9; ++cells)
            if (cells != 0) CHECK(lineAt(0) > lineAt(cells) + 10);
    }
}

TEST_CASE("a tiled torus fills the screen with copies") {
    Scene scene(EngineKind::cpu, torus(30, 20), glider());
    scene.camera.setTiled(true);
    scene.camera.jumpTo({{}, {1}});
    const Picture picture = scene.picture();
    int lit = 0;
    for (Coordinate index = 0; index < 300 * 200; ++index) {
        const Point pixel{index % 300, index / 300};
        REQUIRE(picture[pixel] == picture[{pixel.x % 60, pixel.y % 40}]);
        lit += brightness(picture[pixel]) > 150 ? 1 : 0;
    }
    CHECK(lit == 25 * 5 * 4);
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
