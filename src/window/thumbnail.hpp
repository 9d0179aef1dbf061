#pragma once

#include "formats/pattern_file.hpp"
#include "window/widgets.hpp"

#include <future>

namespace lifescope {

/// Draws cells in the middle of a box, as large as they fit. Their corner must be at (0, 0).
void drawThumbnail(const Pattern& cells, ImVec2 corner, ImVec2 size, const Rule& rule, const Theme& theme);

/// A picture of a pattern file, with what it says of itself. It is read in the background.
class FilePreview {
public:
    FilePreview() = default;
    FilePreview(const FilePreview&) = delete;
    FilePreview& operator=(const FilePreview&) = delete;
    ~FilePreview() { stop_.request_stop(); }

    /// It fills the width. With no path, it only keeps the room.
    void show(const std::filesystem::path& path, float pictureHeight, const Theme& theme);

private:
    struct Summary {
        Pattern picture;
        Rule rule;
        std::string words;
    };
    static Summary summaryOf(const std::filesystem::path& path, const Progress& progress);

    std::filesystem::path path_;
    std::stop_source stop_;
    std::future<Summary> coming_;
    Summary summary_;
};

}  // namespace lifescope
