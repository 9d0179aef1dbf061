#pragma once

#include "viewer/viewer.hpp"

namespace lifescope {

/// As in "gen " "1,024" "".
struct StatusItem {
    std::string label;
    std::string value;
    std::string unit;
};

/// What a status line says, the most important first.
std::vector<StatusItem> statusItems(Viewer& viewer);

}  // namespace lifescope
