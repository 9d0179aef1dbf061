#pragma once

#include "window/folder_list.hpp"
#include "window/thumbnail.hpp"

namespace lifescope {

/// The panel's tab of patterns: those built in, the user's own, and Golly's.
class LibraryTab {
public:
    void show(Viewer& viewer);

private:
    enum class Shelf { classics, own, golly };

    void showShelves();
    void showClassics(Viewer& viewer);
    void showFolder(Viewer& viewer);

    Shelf shelf_ = Shelf::classics;
    std::array<char, 64> search_{};
    /// For each of the library's entries.
    std::vector<Pattern> thumbnails_;
    std::optional<std::filesystem::path> gollyFolder_;
    FolderList list_;
    std::filesystem::path chosen_;
    FilePreview preview_;
};

}  // namespace lifescope
