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
};

/// A refusal names the part that is wrong, or the family that Lifescope does not run.
RuleText parseRule(std::string_view text);

std::string ruleText(const Rule& rule, const Grid& grid);

Generation parseGeneration(std::string_view text);

}  // namespace lifescope
