#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/units.hpp"

namespace lifescope {

/// An integrated AMD chip reserves up to this much of the machine's memory, and reports that as its own.
constexpr Bytes mostReservedMemory = Bytes::mebibytes(2048);

/// A discrete card that Linux would leave idle, because the machine started up on an integrated chip.
struct IdleCard {
    /// As in "card1".
    std::string name;
    /// The environment variables by which its driver is asked to draw a window.
    std::vector<std::pair<std::string, std::string>> variables;

    /// Looks among the kernel's devices. It finds none if the user's environment has already chosen.
    static std::optional<IdleCard> find(const std::filesystem::path& devices = "/sys/class/drm");

    /// These set the variables, and take them away again.
    void choose() const;
    void withdraw() const;
};

}  // namespace lifescope
