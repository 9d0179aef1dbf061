#pragma once

#include <deque>
#include <functional>

#include "core/pending.hpp"
#include "core/units.hpp"

namespace lifescope {

/// The clock and the screen, as the frame loop meets them.
class Display {
public:
    Display() = default;
    Display(const Display&) = delete;
    Display& operator=(const Display&) = delete;
    virtual ~Display() = default;

    /// From any fixed moment.
    [[nodiscard]] virtual Seconds now() const = 0;
    virtual void sleepUntil(Seconds time) = 0;
    /// As the system gives it: a whole number, so up to 1 out.
    [[nodiscard]] virtual int framesPerSecond() const = 0;
    /// The answer is ready once the device has drawn the frame, and is how long that took.
    virtual Pending<Seconds> draw() = 0;
    /// It may wait for the display, or leave the device to, or not wait at all.
    virtual void swap() = 0;
};

/// Keeps frames coming at the display's rate, with the device never more than two behind.
///
/// Whether a swap waits for the display cannot be asked: drivers promise it and do not, or stop while the
/// window is covered. So the display is left to set the pace, and the pacer sleeps only once frames have run
/// further ahead than a display would have let them.
class FramePacer {
public:
    enum class Limit { display, none };

    explicit FramePacer(Display& display) : display_(display) {}

    /// `update` gets the time since the last frame, and what a frame leaves for stepping.
    void runFrame(Limit limit, const std::function<void(Seconds elapsed, Seconds budget)>& update);
    [[nodiscard]] Seconds drawingCost() const { return drawingCost_; }
    /// Says that no frame was wanted until now.
    void rested() { lastFrame_ = display_.now(); }
    /// Forgets the frames that a lost device will never finish.
    void dropFrames() { frames_.clear(); }

private:
    void keepToRate(int framesPerSecond);

    Display& display_;
    std::deque<Pending<Seconds>> frames_;
    Seconds drawingCost_{};
    Seconds lastFrame_ = display_.now();
    /// When the latest frame would have ended, at the fastest that the display could really be.
    Seconds due_ = lastFrame_ - Seconds{1};
};

}  // namespace lifescope
