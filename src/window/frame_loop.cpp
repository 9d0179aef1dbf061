#include "window/frame_loop.hpp"

#include <SDL.h>

#include <numeric>
#include <thread>

#include "platform/signals.hpp"
#include "viewer/frame_pacer.hpp"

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

}  // namespace

FrameTimes runFrames(EngineFactory& factory, Viewer& viewer, Desktop& desktop, const WindowOptions& options) {
    return FrameLoop(factory, viewer, desktop, options).run();
}

}  // namespace lifescope
