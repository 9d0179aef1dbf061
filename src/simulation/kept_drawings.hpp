#pragma once

#include <filesystem>
#include <map>

#include "core/progress.hpp"
#include "platform/file_lock.hpp"
#include "simulation/drawing.hpp"

/// Unsaved drawings as they lie in the settings folder. docs/formats.md describes the files.
namespace lifescope {

/// The oldest first. One that a running program is still working on is left out.
std::vector<std::filesystem::path> keptDrawingsIn(const std::filesystem::path& folder);
/// Of any format so far.
Drawing readKeptDrawing(const std::filesystem::path& path, const Progress& progress);
void removeKeptDrawing(const std::filesystem::path& path);

/// A new folder for one drawing, which is hidden from keptDrawingsIn() for as long as this lives.
class DrawingFolder {
public:
    explicit DrawingFolder(const std::filesystem::path& parent);

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    /// At any moment the folder holds the old version or the new one, whole. Large sets of cells are written
    /// only once, so that this costs what the edits cost and not what the world does.
    void write(const Drawing& drawing);

private:
    /// By Cells::identity().
    using CellFiles = std::map<std::shared_ptr<const void>, std::string>;

    /// Writes the file if it has not been, and notes it as used.
    std::string cellFileFor(const Cells& cells, const Rule& rule, CellFiles& used);
    std::string pictureFileFor(const std::shared_ptr<const Shades>& picture);

    std::filesystem::path path_;
    FileLock lock_;
    CellFiles cellFiles_;
    std::map<std::shared_ptr<const Shades>, std::string> pictureFiles_;
    int filesWritten_ = 0;
};

}  // namespace lifescope
