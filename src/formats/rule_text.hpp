#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/generation.hpp"
#include "core/grid.hpp"
#include "core/rule.hpp"

namespace lifescope {

/// What a rule string says, as in "B3/S23:T64,48".
struct RuleText {
    Rule rule;
    std::optional<Grid> grid;
    /// LifeHistory or LifeSuper: cells have many states, of which the odd ones are live.
    bool marked = false;
};

/// Refuses, by name, the families of rules and grids that Lifescope does not run.
RuleText parseRule(std::string_view text);

std::string ruleText(const Rule& rule, const Grid& grid);

/// "WxH", or "N" for a square.
Size parseSize(std::string_view text);

Generation parseGeneration(std::string_view text);

}  // namespace lifescope
