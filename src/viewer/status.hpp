#pragma once

#include "viewer/viewer.hpp"

namespace lifescope {

/// As in "gen " "1,024" "".
struct StatusItem {
    std::string label;
    std::string value;
    std::string unit;
    /// The characters to leave room for, so that what follows stays put as it changes.
    int room = 0;
};

/// As in "3 min left", if that is known.
std::string timeLeftText(const Activity& activity);

/// What a status line says, the most important first. Each item keeps its place, whatever is going on.
std::vector<StatusItem> statusItems(Viewer& viewer);

}  // namespace lifescope
