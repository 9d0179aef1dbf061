#pragma once

#include <filesystem>

#include "viewer/profile.hpp"
#include "window/widgets.hpp"

namespace lifescope {

/// Picks a pattern file to open or to save.
class FileDialog {
public:
    enum class Purpose { open, save };

    void begin(Purpose purpose);
    void close() { purpose_.reset(); }
    [[nodiscard]] bool active() const { return purpose_.has_value(); }
    void show(Viewer& viewer);

private:
    struct Entry {
        bool isFile = false;
        std::string name;

        auto operator<=>(const Entry&) const = default;
    };

    void enter(const std::filesystem::path& folder);
    void setName(std::string_view name);
    void showEntries(Viewer& viewer);
    void accept(Viewer& viewer);

    std::optional<Purpose> purpose_;
    std::filesystem::path folder_ = ".";
    std::vector<Entry> entries_;
    std::array<char, 4096> name_{};
    /// A file that is there already, which the user has been told of.
    std::filesystem::path warnedOf_;
    bool focusName_ = false;
};

/// Offers the work that earlier runs kept, the latest first.
class WorkOffer {
public:
    explicit WorkOffer(const Profile& profile) : files_(profile.keptWork()) {}

    void show(Viewer& viewer, float width);
    /// Call once this run's own work is safe. Until then a restored file is the only copy, and it stays so if
    /// its drawing was undone or left behind.
    void forgetRestored(const History& history);

private:
    std::vector<std::filesystem::path> files_;
    std::vector<std::pair<std::filesystem::path, History::Moment>> restored_;
};

/// While a stamp is held: buttons to flip, turn and drop it.
void showStampBar(const Desk& desk, ImVec2 bottomCentre);

}  // namespace lifescope
