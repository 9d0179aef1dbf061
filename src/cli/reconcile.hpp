#pragma once

#include "cli/options.hpp"
#include "formats/rule_text.hpp"

namespace lifescope {

/// What the command line said that has no place in Options until all the rest is known.
struct LooseEnds {
    std::optional<RuleText> rule;
    std::optional<Gliders> gliders;
    bool soupKindGiven = false;
    /// The window was given no arguments at all.
    bool bare = false;
};

/// An option cannot be used with the others.
class Conflict : public Refusal {
public:
    Conflict(std::string_view option, std::string_view cause) : Refusal("{}: {}", option, cause) {}
};

/// Settles all that depends on more than one option.
void reconcile(Options& options, const LooseEnds& ends);

}  // namespace lifescope
