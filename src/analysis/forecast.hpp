#pragma once

#include "analysis/stepper.hpp"

namespace lifescope {

/// What will come of putting a stamp among some cells.
struct Forecast {
    /// What the others do to the stamp, within its own bounds.
    enum class Verdict { untouched, recovers, changed };

    std::uint64_t generations = 0;
    Pattern future;
    /// Every cell that is alive on the way.
    Pattern paths;
    Verdict verdict = Verdict::untouched;
};

/// A multiple of most short periods, so that what is left alone looks the same.
constexpr std::uint64_t longestForecast = 240;

/// `cells` has the stamp in it already. Nothing lives outside `room`. It takes a few milliseconds, and so
/// among many cells does not see as far.
[[nodiscard]] Forecast forecastOf(const Pattern& cells, const Pattern& stamp, const Rect& room,
                                  const Stepper& stepper);

/// A generation on, on the open plane, with all the rule's states.
[[nodiscard]] Pattern stepped(const Pattern& cells, const Stepper& stepper);

}  // namespace lifescope
