#include "viewer/palette.hpp"

#include <fmt/core.h>

#include <glm/common.hpp>

namespace lifescope {
namespace {

/// The colour at a place from 0 to 1, among some that are evenly spaced.
template <std::size_t Count>
Colour along(const std::array<Colour, Count>& stops, float place) {
    const float scaled = place * (Count - 1);
    const std::size_t first = std::min(static_cast<std::size_t>(scaled), Count - 2);
    return glm::mix(stops.at(first), stops.at(first + 1), scaled - static_cast<float>(first));
}

}  // namespace

Colour colourOf(State state, const Rule& rule, const Theme& theme) {
    const auto faint = [&](Colour colour, float share) { return glm::mix(theme.background, colour, share); };
    if (state == 0) return theme.background;
    if (!rule.hasMarks()) {
        if (state == 1) return glm::mix(theme.active, theme.peak, rule.states > 2 ? 0.45F : 0);
        // It cools as it dies. However few its states, each is well apart from the live one.
        const float age = (static_cast<float>(state) - 1.2F) / (static_cast<float>(rule.states) - 0.7F);
        return along(std::array{theme.active, theme.settled, theme.trail, faint(theme.trail, 0.2F)}, age);
    }
    switch (state) {
        case 1: return theme.active;
        case 2: return faint(theme.settled, 0.4F);
        case 3: return theme.peak;
        case 4: return faint(theme.young, 0.6F);
        case 5: return theme.young;
        case Rule::boundary: return faint(theme.text, 0.45F);
        default: break;
    }
    // Super's states go in pairs, a live one and then a dead. Steps of the golden ratio keep all their hues
    // apart.
    const int pair = (state - 7) / 2;
    const Colour hue = along(std::array{theme.settled, theme.young, theme.text, theme.active, theme.settled},
                             glm::fract(0.618034F * static_cast<float>(pair)));
    return faint(hue, rule.isLive(state) ? 1 : 0.45F);
}

std::string describeState(State state, const Rule& rule) {
    constexpr std::array history{
        "empty", "alive", "once alive", "marked, alive", "marked, dead", "alive from the start", "boundary"};
    const bool named = state <= 1 || (rule.hasMarks() && state < history.size());
    return fmt::format("{}: {}", state,
                       named                ? history.at(state)
                       : rule.isLive(state) ? "alive"
                       : rule.hasMarks()    ? "dead"
                                            : "dying");
}

}  // namespace lifescope
