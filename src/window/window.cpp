// The window's life: opening it, and keeping what must outlast it.

#include "window/window.hpp"

#include <SDL.h>
#include <glm/common.hpp>

#include <cmath>

#include "core/do_all.hpp"
#include "platform/desktop_settings.hpp"
#include "platform/signals.hpp"
#include "platform/streams.hpp"
#include "window/frame_loop.hpp"

namespace lifescope {
namespace {

/// Grows it by the factor, or shrinks it, as far as the display has room.
void fitToDisplay(SDL_Window* window, float factor) {
    SDL_Rect room{};
    if (SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(window), &room) != 0) return;
    glm::ivec2 size;
    SDL_GetWindowSize(window, &size.x, &size.y);
    if (factor <= 1 && size.x <= room.w && size.y <= room.h) return;
    // Wayland does not say what its panels take, and nobody says what a title bar will.
    size = glm::min(glm::vec2(size) * std::max(factor, 1.0F), 0.85F * glm::vec2(room.w, room.h));
    SDL_SetWindowSize(window, size.x, size.y);
    SDL_SetWindowPosition(window, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
}

/// The display's shape, with as many cells as the device steps and draws with time to spare.
Size gridForDisplay(const gl::Context& context) {
    SDL_Rect display{0, 0, 1920, 1080};
    SDL_GetDisplayBounds(SDL_GetWindowDisplayIndex(context.window()), &display);
    const double cells = context.device().software() ? 7680.0 * 4320 : 15360.0 * 8640;
    const double scale = std::sqrt(cells / display.w / display.h);
    // In whole blocks, which a GPU steps with no gap at the seams.
    return {roundUp(std::lround(scale * display.w), cellsPerBlock),
            roundUp(std::lround(scale * display.h), 16)};
}

}  // namespace

Effects usualEffectsOn(const gl::Device& device) {
    return device.software() ? lightEffects : Effects{};
}

void runWindow(const std::function<World(Size)>& world, ViewerOptions viewerOptions,
               const WindowOptions& options, const EngineSettings& engines,
               const std::function<void(Viewer&, const FrameTimes&)>& atExit) {
    const std::filesystem::path folder = settingsFolder();
    const auto context = gl::Context::windowed(options.size.value_or(Settings::loadFrom(folder).window));
    const Effects usualEffects = usualEffectsOn(context->device());
    Settings settings = Settings::loadFrom(folder, usualEffects);
    const Settings before = settings;
    const float scale = options.interfaceScale.value_or(desktopScale(context->window()));
    if (!options.size) fitToDisplay(context->window(), settings.window == Settings{}.window ? scale : 1);
    viewerOptions.look = settings.look;
    viewerOptions.look.theme = options.theme.value_or(settings.look.theme);
    viewerOptions.look.effects = options.effects.value_or(settings.look.effects);
    const bool tiledByOption = std::exchange(viewerOptions.tiled, viewerOptions.tiled || settings.tiled);
    viewerOptions.framing.closeUp.level += std::round(std::log2(scale * pixelDensity(context->window())));
    viewerOptions.simulation.drawingsFolder = folder;

    EngineFactory factory(engines, context);
    Viewer viewer(factory, world(gridForDisplay(*context)), viewerOptions, drawableSize(context->window()));
    SDL_ShowWindow(context->window());
    if (options.fullScreen) SDL_SetWindowFullscreen(context->window(), SDL_WINDOW_FULLSCREEN_DESKTOP);
    Desktop desktop(*context, viewer, settings, scale);
    if (options.tour) viewer.perform(Action::tour);
    if (!options.frames && !options.tour)
        viewer.notices().show(
            "Scroll to zoom, drag to pan, right-drag to draw. Space pauses, R reseeds, H is help.",
            Message::Kind::hint);
    catchInterruptions();

    FrameTimes times;
    doAll({
        [&] { times = runFrames(factory, viewer, desktop, options); },
        [&] { std::ranges::for_each(viewer.windDown(), printMessage); },
        [&] {
            if (!options.screenshot && !options.picture && !desktop.capture().busy()) return;
            factory.context();
            viewer.refresh();
            desktop.draw();
            if (options.screenshot) writePng(*options.screenshot, readWindow(viewer.camera().screen()));
        },
        [&] {
            if (options.picture) writePng(*options.picture, desktop.painter().picture());
        },
        [&] { SDL_HideWindow(context->window()); },
        [&] { atExit(viewer, times); },
        [&] { viewer.finishKeeping(); },
        [&] {
            for (const Message& news : desktop.capture().finish())
                news.kind == Message::Kind::refusal ? throw Refusal("{}", news.text)
                                                    : printMessage(news.text);
        },
        [&] {
            // What an option asked for holds for this run only.
            settings.look = viewer.options().look;
            if (options.theme == settings.look.theme) settings.look.theme = before.look.theme;
            if (options.effects == settings.look.effects) settings.look.effects = before.look.effects;
            if (!tiledByOption) settings.tiled = viewer.options().tiled;
            if (options.size) settings.window = before.window;
            if (settings != before) settings.saveIn(folder, usualEffects);
        },
    });
}

}  // namespace lifescope
