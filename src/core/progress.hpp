#pragma once

#include <functional>
#include <stop_token>
#include <string_view>

#include "core/refusal.hpp"
#include "core/units.hpp"

namespace lifescope {

/// What long work is doing.
struct Activity {
    /// A literal. Empty for work that the user need not know about.
    std::string_view label;
    double fraction = 0;
    /// Filled in by whoever has watched it for long enough to tell.
    std::optional<Seconds> timeLeft;
};

/// Long work is a plain blocking function that is handed one of these, and reports to it every few
/// milliseconds. That is where it is cancelled, and where its thread sees to whatever else cannot wait.
class Progress {
public:
    using Listener = std::function<void(const Activity&)>;

    explicit Progress(std::stop_token stop = {}, Listener listener = {}, std::string_view label = {})
        : stop_(std::move(stop)), listener_(std::move(listener)), label_(label) {}

    [[nodiscard]] bool cancelled() const { return stop_.stop_requested(); }
    /// Throws Cancelled once the work has been.
    void report(double fraction) const {
        if (cancelled()) throw Cancelled();
        if (listener_) listener_({label_, fraction});
    }

    [[nodiscard]] Progress labelled(std::string_view label) const {
        return Progress(stop_, listener_, label);
    }
    /// For a small piece of longer work, which should not move the bar.
    [[nodiscard]] Progress holdingAt(double fraction) const {
        return Progress(
            stop_, [whole = *this, fraction](const Activity&) { whole.report(fraction); }, label_);
    }
    /// For work that cannot be left half done.
    [[nodiscard]] Progress unstoppable() const { return Progress({}, listener_, label_); }

    /// Runs `work` on another thread, and reports for it on this one. It is for work that may go a long time
    /// without reporting, as when it waits for a disk.
    void inBackground(const std::function<void(const Progress&)>& work) const;

private:
    std::stop_token stop_;
    Listener listener_;
    std::string_view label_;
};

}  // namespace lifescope
