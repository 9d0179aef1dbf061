#pragma once

#include <filesystem>

#include "viewer/history.hpp"
#include "viewer/look.hpp"

namespace lifescope {

struct Settings {
    Look look;
    Size window{1280, 800};
    bool panelShown = true;
    /// The names of the panel's sections that are unfolded.
    std::vector<std::string> openSections{"Pattern", "Time", "Population"};

    bool operator==(const Settings&) const = default;
};

/// What is kept in a user's settings folder from one run to the next. docs/formats.md describes the files.
class Profile {
public:
    explicit Profile(std::filesystem::path folder) : folder_(std::move(folder)) {}

    /// Whatever is missing or damaged takes its default.
    [[nodiscard]] Settings loadSettings() const;
    void save(const Settings& settings) const;

    /// Puts it in a file of its own, so that it displaces no earlier work, and returns that file.
    std::filesystem::path keep(const Story& work) const;  // NOLINT(modernize-use-nodiscard)
    /// The files of kept work, the oldest first.
    [[nodiscard]] std::vector<std::filesystem::path> keptWork() const;
    static Story load(const std::filesystem::path& keptWork);

private:
    std::filesystem::path folder_;
};

}  // namespace lifescope
