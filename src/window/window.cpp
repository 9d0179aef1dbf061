// The window's life: opening it, pacing its frames, and keeping what must outlast it.

#include "window/window.hpp"

#include <SDL.h>
#include <glm/common.hpp>

#include <cmath>
#include <numeric>
#include <thread>

#include "core/do_all.hpp"
#include "platform/desktop_settings.hpp"
#include "platform/signals.hpp"
#include "viewer/frame_pacer.hpp"
#include "window/desktop.hpp"

namespace lifescope {
namespace {

class WindowDisplay final : public Display {
public:
    WindowDisplay(SDL_Window* window, Desktop& desktop) : window_(window), desktop_(desktop) {}

    [[nodiscard]] Seconds now() const override { return Clock::now().time_since_epoch(); }
    void sleepUntil(Seconds time) override { std::this_thread::sleep_for(time - now()); }

    [[nodiscard]] int framesPerSecond() const override {
        SDL_DisplayMode mode{};
        SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window_), &mode);
        return mode.refresh_rate > 0 ? mode.refresh_rate : 60;
    }

    [[nodiscard]] bool hidden() const { return (SDL_GetWindowFlags(window_) & SDL_WINDOW_MINIMIZED) != 0; }
    Pending<Seconds> draw() override { return hidden() ? Pending<Seconds>::of({}) : desktop_.draw(); }
    void swap() override {
        if (!hidden()) SDL_GL_SwapWindow(window_);
    }

private:
    SDL_Window* window_;
    Desktop& desktop_;
};

FrameTimes summarised(std::vector<Seconds> times) {
    if (times.empty()) return {};
    std::ranges::sort(times);
    const Seconds total = std::accumulate(times.begin(), times.end(), Seconds{});
    return {static_cast<double>(times.size()) / total.count(), times[times.size() / 2],
            times[times.size() * 99 / 100], times.back()};
}

class FrameLoop {
public:
    FrameLoop(EngineFactory& factory, Viewer& viewer, Desktop& desktop, const WindowOptions& options)
        : factory_(factory), viewer_(viewer), desktop_(desktop), options_(options) {
        factory.beforeRenewal([this] {
            pacer_.dropFrames();
            desktop_.dropGraphics();
        });
    }
    FrameLoop(const FrameLoop&) = delete;
    FrameLoop& operator=(const FrameLoop&) = delete;
    ~FrameLoop() { factory_.beforeRenewal({}); }

    FrameTimes run() {
        constexpr std::size_t timesKept = 8192;
        std::vector<Seconds> times;
        for (std::uint64_t frame = 0; frame != options_.frames && !desktop_.quitting() && !interrupted();) {
            keepContext();
            viewer_.playback().running() && !display_.hidden() ? SDL_DisableScreenSaver()
                                                               : SDL_EnableScreenSaver();
            if (!wantsFrame()) continue;
            const Stopwatch watch;
            runFrame();
            (times.size() < timesKept ? times.emplace_back() : times[frame % timesKept]) = watch.elapsed();
            ++frame;
        }
        return summarised(std::move(times));
    }

private:
    /// If not, it has waited a while for an event.
    bool wantsFrame() {
        // ImGui takes a few frames to settle after anything happens.
        constexpr int settlingFrames = 4;
        const bool noticeChanged = std::exchange(hadNotice_, viewer_.notices().current() != nullptr) !=
                                   (viewer_.notices().current() != nullptr);
        if (desktop_.handleEvents() || noticeChanged || !viewer_.idle() || desktop_.animating() ||
            options_.frames)
            framesOwed_ = settlingFrames;
        if (framesOwed_ > 0) return framesOwed_-- > 0;
        // Signals do not end the wait, and nor does a notice's time running out.
        constexpr int longestWaitMilliseconds = 250;
        SDL_WaitEventTimeout(nullptr, longestWaitMilliseconds);
        pacer_.rested();
        return false;
    }

    /// Renews a context that is lost. The simulation may have done so already, to restore the world.
    void keepContext() {
        factory_.context();
        if (std::exchange(resetsSeen_, gl::resetCount()) == gl::resetCount()) return;
        SDL_GL_SetSwapInterval(options_.vsync ? 1 : 0);
        framesOwed_ = 1;
    }

    /// The processor draws as well, and seldom within a frame. Stepping gets at least half of its time,
    /// unless the view is moving.
    Seconds softwareBudget(Seconds leftOfFrame) {
        if (std::exchange(lastView_, viewer_.camera().view()) != viewer_.camera().view())
            return Seconds{0.006};
        // A slice waits for the one before as it is submitted, so their costs come to more than they take.
        // With less than this, the frame would end early and leave the processor idle.
        const RenderedView* view = viewer_.frame().view(ViewId::main);
        if (view != nullptr && view->image->onDevice) return Seconds{0.024};
        return std::max(leftOfFrame, std::clamp(pacer_.drawingCost(), Seconds{0.012}, Seconds{0.02}));
    }

    void runFrame() try {
        const bool software = factory_.context()->device().software();
        const auto limit =
            options_.vsync || display_.hidden() ? FramePacer::Limit::display : FramePacer::Limit::none;
        pacer_.runFrame(limit, [&](Seconds elapsed, Seconds budget) {
            viewer_.update(elapsed, software ? softwareBudget(budget) : budget);
        });
    } catch (const DeviceLost&) {
        // The next turn of the loop sees to it.
    }

    EngineFactory& factory_;
    Viewer& viewer_;
    Desktop& desktop_;
    const WindowOptions& options_;
    WindowDisplay display_{factory_.context()->window(), desktop_};
    FramePacer pacer_{display_};
    Camera::View lastView_;
    std::optional<int> resetsSeen_;
    int framesOwed_ = 1;
    bool hadNotice_ = false;
};

/// As far as the display has room.
void growWithScale(SDL_Window* window, float scale) {
    SDL_Rect room{};
    if (scale <= 1 || SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(window), &room) != 0) return;
    glm::ivec2 size;
    SDL_GetWindowSize(window, &size.x, &size.y);
    size = glm::min(glm::vec2(size) * scale, 0.9F * glm::vec2(room.w, room.h));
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
    if (!options.size && settings.window == Settings{}.window) growWithScale(context->window(), scale);
    viewerOptions.look = settings.look;
    viewerOptions.look.theme = options.theme.value_or(settings.look.theme);
    viewerOptions.look.effects = options.effects.value_or(settings.look.effects);
    const bool tiledByOption = std::exchange(viewerOptions.tiled, viewerOptions.tiled || settings.tiled);
    viewerOptions.framing.closeUp.level += std::round(std::log2(scale));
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

    FrameLoop loop(factory, viewer, desktop, options);
    FrameTimes times;
    const auto report = [](std::string_view text) { fmt::print(stderr, "lifescope: {}\n", printable(text)); };
    doAll({
        [&] { times = loop.run(); },
        [&] { std::ranges::for_each(viewer.windDown(), report); },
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
                news.kind == Message::Kind::refusal ? throw Refusal("{}", news.text) : report(news.text);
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
