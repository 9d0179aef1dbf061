#pragma once

#include <span>

#include "core/rule.hpp"
#include "core/soup.hpp"

namespace lifescope {

/// A rule with a name. assets/rules.tsv lists them.
struct Preset {
    std::string_view group;
    std::string_view name;
    /// In canonical form.
    std::string_view text;
    /// Of a soup that shows it off.
    SoupKind kind;
    double density;
    std::string_view about;

    [[nodiscard]] Rule rule() const;
};

std::span<const Preset> presets();

/// Case, spaces, punctuation and the word "and" make no difference. Null if there is none.
const Preset* presetNamed(std::string_view name);
const Preset* presetFor(const Rule& rule);

}  // namespace lifescope
