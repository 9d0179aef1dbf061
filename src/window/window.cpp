// The window's life: opening it, pacing its frames, and keeping what must outlast it.

#include "window/window.hpp"

#include <SDL.h>

#include <cmath>
#include <numeric>
#include <thread>

#include "core/interruption.hpp"
#include "window/desktop.hpp"

namespace lifescope {
namespace {

Profile userProfile() {
    const std::unique_ptr<char, decltype(&SDL_free)> folder(SDL_GetPrefPath(nullptr, "lifescope"), SDL_free);
    return Profile(folder ? folder.get() : ".");
}

/// Where the system does not scale windows itself, as on X11, the display's resolution is the only hint.
float suggestedScale(SDL_Window* window) {
    int width = 0;
    SDL_GetWindowSize(window, &width, nullptr);
    float dotsPerInch = 0;
    if (drawableSize(window).width != width ||
        SDL_GetDisplayDPI(SDL_GetWindowDisplayIndex(window), nullptr, &dotsPerInch, nullptr) != 0)
        return 1;
    return std::clamp(std::floor(2 * dotsPerInch / 96) / 2, 1.0F, 3.0F);
}

Seconds refreshPeriod(SDL_Window* window) {
    SDL_DisplayMode mode{};
    SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(window), &mode);
    return Seconds{1.0 / (mode.refresh_rate > 0 ? mode.refresh_rate : 60)};
}

FrameTimes summarised(std::vector<Seconds> times) {
    if (times.empty()) return {};
    std::ranges::sort(times);
    const Seconds total = std::accumulate(times.begin(), times.end(), Seconds{});
    return {static_cast<double>(times.size()) / total.count(), times[times.size() / 2],
            times[times.size() * 99 / 100]};
}

class FrameLoop {
public:
    FrameLoop(const gl::Context& context, Viewer& viewer, Desktop& desktop, const WindowOptions& options)
        : context_(context), viewer_(viewer), desktop_(desktop), options_(options) {}

    FrameTimes run() {
        constexpr std::size_t timesKept = 8192;
        std::vector<Seconds> times;
        for (std::uint64_t frame = 0; frame != options_.frames && !desktop_.quitting() && !interrupted();) {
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
        const bool noticeChanged =
            std::exchange(hadNotice_, viewer_.notice() != nullptr) != (viewer_.notice() != nullptr);
        if (desktop_.handleEvents() || noticeChanged || !viewer_.idle() || desktop_.animating() ||
            options_.frames)
            framesOwed_ = settlingFrames;
        if (framesOwed_ > 0) return framesOwed_-- > 0;
        // Signals do not end the wait, and nor does a notice's time running out.
        constexpr int longestWaitMilliseconds = 250;
        SDL_WaitEventTimeout(nullptr, longestWaitMilliseconds);
        sinceFrame_ = {};
        return false;
    }

    Seconds steppingBudget(Seconds period) {
        if (!context_.device().software) return 0.7 * period;
        // The processor draws as well. Stepping gets at least half of its time, unless the view is moving.
        if (std::exchange(lastView_, viewer_.camera().view()) != viewer_.camera().view())
            return Seconds{0.006};
        return std::clamp(drawingTook_, Seconds{0.012}, Seconds{0.02});
    }

    void runFrame() {
        SDL_Window* window = context_.window();
        const Seconds period = refreshPeriod(window);
        const Seconds elapsed = std::exchange(sinceFrame_, {}).elapsed();
        viewer_.update(elapsed, steppingBudget(period));

        const bool hidden = (SDL_GetWindowFlags(window) & SDL_WINDOW_MINIMIZED) != 0;
        if (!hidden) {
            const Stopwatch watch;
            desktop_.draw();
            SDL_GL_SwapWindow(window);
            drawingTook_ = watch.elapsed();
        }
        // Some drivers cannot wait for the display, and none does for a hidden window.
        if ((options_.vsync || hidden) && sinceFrame_.elapsed() < 0.8 * period)
            std::this_thread::sleep_for(period - sinceFrame_.elapsed());
    }

    const gl::Context& context_;
    Viewer& viewer_;
    Desktop& desktop_;
    const WindowOptions& options_;
    Stopwatch sinceFrame_;
    Seconds drawingTook_{};
    Camera::View lastView_;
    int framesOwed_ = 1;
    bool hadNotice_ = false;
};

/// Does each in turn, whether or not an earlier one failed, and then passes on the first failure.
void doAll(std::initializer_list<std::function<void()>> steps) {
    std::exception_ptr failure;
    for (const auto& step : steps) {
        try {
            step();
        } catch (...) {
            if (!failure) failure = std::current_exception();
        }
    }
    if (failure) std::rethrow_exception(failure);
}

}  // namespace

void runWindow(World world, ViewerOptions viewerOptions, const WindowOptions& options,
               const EngineSettings& engines, const std::function<void(Viewer&, const FrameTimes&)>& atExit) {
    const Profile profile = userProfile();
    Settings settings = profile.loadSettings();
    const Settings before = settings;
    const auto context = gl::Context::windowed(options.size.value_or(settings.window));
    const float scale = options.interfaceScale.value_or(suggestedScale(context->window()));
    viewerOptions.look = settings.look;
    viewerOptions.look.theme = options.theme.value_or(settings.look.theme);
    viewerOptions.closeUp.level += std::round(std::log2(scale));

    EngineFactory factory(engines, context);
    Viewer viewer(std::bind_front(&EngineFactory::make, &factory), std::move(world), viewerOptions,
                  drawableSize(context->window()));
    SDL_ShowWindow(context->window());
    SDL_GL_SetSwapInterval(options.vsync ? 1 : 0);
    Desktop desktop(*context, viewer, profile, settings, scale);
    if (!options.frames)
        viewer.notify("Scroll to zoom, drag to pan, right-drag to draw. Space pauses, R reseeds, H is help.",
                      Notice::Kind::hint);
    catchInterruptions();

    FrameTimes times;
    doAll({
        [&] { times = FrameLoop(*context, viewer, desktop, options).run(); },
        [&] { viewer.windDown(); },
        [&] {
            if (!options.screenshot) return;
            desktop.draw();
            writePng(*options.screenshot, readWindow(viewer.camera().screen()));
        },
        [&] {
            if (!options.picture) return;
            desktop.painter().look(viewer);
            writePng(*options.picture, desktop.painter().picture(viewer.options().look));
        },
        [&] { SDL_HideWindow(context->window()); },
        [&] { atExit(viewer, times); },
        [&] {
            if (const auto work = viewer.session().history().unsavedWork()) profile.keep(*work);
            desktop.offer().forgetRestored();
        },
        [&] {
            if (desktop.capture().recording())
                fmt::print(stderr, "lifescope: saved {}\n",
                           printable(desktop.capture().finishFilm().string()));
        },
        [&] {
            // What an option asked for holds for this run only.
            settings.look = viewer.options().look;
            if (options.theme == settings.look.theme) settings.look.theme = before.look.theme;
            if (options.size) settings.window = before.window;
            if (settings != before) profile.save(settings);
        },
    });
}

}  // namespace lifescope
