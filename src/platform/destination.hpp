#pragma once

#include <filesystem>
#include <optional>

namespace lifescope {

/// Where writing to a path ends up, once every link has been followed, even to a file that is not there yet.
struct Destination {
    /// Refuses a ring of links.
    explicit Destination(const std::filesystem::path& path);

    /// Whether writing one would spoil the other.
    [[nodiscard]] bool clashesWith(const Destination& other) const;

    std::filesystem::path file;
    /// Set for `-`, /dev/stdout, /dev/fd/3 and their like, which name something that the process has open.
    std::optional<int> descriptor;
};

}  // namespace lifescope
