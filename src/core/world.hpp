#pragma once

#include <string>
#include <vector>

#include "core/cells.hpp"
#include "core/generation.hpp"
#include "core/grid.hpp"
#include "core/rule.hpp"

namespace lifescope {

/// What a pattern's file says about it. These are bytes as found, in no known encoding.
struct Notes {
    std::string name;
    std::string author;
    std::vector<std::string> comments;

    bool operator==(const Notes&) const = default;
};

/// All that is needed to start running, or to carry on.
struct World {
    Grid grid;
    Rule rule;
    Generation generation;
    Notes notes;
    Cells cells;

    bool operator==(const World&) const = default;
};

}  // namespace lifescope
