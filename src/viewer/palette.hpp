#pragma once

#include "core/rule.hpp"
#include "viewer/look.hpp"

namespace lifescope {

/// In a theme's own colours, so that live states stand out and the others lie back.
Colour colourOf(State state, const Rule& rule, const Theme& theme);

/// As in "4: marked, dead".
std::string describeState(State state, const Rule& rule);

}  // namespace lifescope
