#pragma once

#include "viewer/settings.hpp"
#include "window/folder_list.hpp"
#include "window/thumbnail.hpp"

namespace lifescope {

/// Picks a pattern file to open or to save.
class FileDialog {
public:
    enum class Purpose { open, save };

    /// It starts in the folder of the file in hand, or else wherever it last was.
    void begin(Purpose purpose, const std::filesystem::path& inHand);
    void close() { purpose_.reset(); }
    [[nodiscard]] bool active() const { return purpose_.has_value(); }
    void show(Viewer& viewer, const Settings& settings);

private:
    void setName(std::string_view name);
    [[nodiscard]] std::filesystem::path typedPath() const;
    void showPlaces(const Settings& settings);
    void accept(Viewer& viewer);

    std::optional<Purpose> purpose_;
    /// The last that was listed.
    std::filesystem::path folder_ = ".";
    FolderList list_;
    FilePreview preview_;
    std::array<char, 4096> name_{};
    /// A file that is there already, which the user has been told of.
    std::filesystem::path warnedOf_;
    bool focusName_ = false;
};

}  // namespace lifescope
