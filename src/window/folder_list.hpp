#pragma once

#include "window/widgets.hpp"

#include <filesystem>

namespace lifescope {

/// The files of a folder, or any others, to pick one from.
class FolderList {
public:
    struct Click {
        std::filesystem::path file;
        bool twice = false;
    };

    /// It offers no way up from `top`.
    void enter(const std::filesystem::path& folder, const std::filesystem::path& top = {});
    void list(const std::vector<std::filesystem::path>& files);
    /// Empty while it lists other files.
    [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
    [[nodiscard]] bool empty() const { return entries_.empty(); }

    /// A click on a folder enters it.
    std::optional<Click> show(ImVec2 size, const std::filesystem::path& chosen);

private:
    struct Entry {
        bool isFile = false;
        /// So that capitals make no difference to the order.
        std::string key;
        std::filesystem::path path;
        auto operator<=>(const Entry&) const = default;
    };

    std::filesystem::path folder_;
    std::filesystem::path top_;
    std::vector<Entry> entries_;
};

}  // namespace lifescope
