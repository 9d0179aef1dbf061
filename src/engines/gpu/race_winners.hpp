#pragma once

#include <filesystem>
#include <string>

namespace lifescope {

/// Which kernel won each race, kept from one run to the next. The file has a line for each: the race, a tab
/// and the kernel. It only saves time, so one that cannot be read or written is no error.
class RaceWinners {
public:
    /// With no path, nothing is kept.
    explicit RaceWinners(std::filesystem::path file = {}) : file_(std::move(file)) {}

    /// Empty if that race has not been run.
    [[nodiscard]] std::string of(const std::string& race) const;
    void record(const std::string& race, const std::string& kernel) const;

private:
    std::filesystem::path file_;
};

}  // namespace lifescope
