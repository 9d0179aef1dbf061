#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/geometry.hpp"
#include "viewer/look.hpp"

namespace lifescope {

/// What is kept in a user's settings folder from one run to the next. docs/formats.md describes the file.
struct Settings {
    Look look;
    bool tiled = false;
    Size window{1280, 800};
    bool panelShown = true;
    /// The name of the panel's tab that is in front.
    std::string tab = "World";
    /// The latest first.
    std::vector<std::filesystem::path> recentFiles;

    bool operator==(const Settings&) const = default;

    void noteRecent(const std::filesystem::path& file);

    /// Whatever is missing or damaged takes its default. That for the effects depends on the device, and is
    /// not saved, so that it changes with it.
    static Settings loadFrom(const std::filesystem::path& folder, const Effects& usual = {});
    void saveIn(const std::filesystem::path& folder, const Effects& usual = {}) const;
};

}  // namespace lifescope
