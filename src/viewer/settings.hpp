#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "viewer/look.hpp"

namespace lifescope {

/// What is kept in a user's settings folder from one run to the next. docs/formats.md describes the file.
struct Settings {
    Look look;
    Size window{1280, 800};
    bool panelShown = true;
    /// The names of the panel's sections that are unfolded.
    std::vector<std::string> openSections{"Pattern", "Time", "Population"};

    bool operator==(const Settings&) const = default;

    /// Whatever is missing or damaged takes its default.
    static Settings loadFrom(const std::filesystem::path& folder);
    void saveIn(const std::filesystem::path& folder) const;
};

}  // namespace lifescope
