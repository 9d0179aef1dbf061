#pragma once

#include <filesystem>
#include <optional>

#include "core/progress.hpp"
#include "core/world.hpp"
#include "formats/limits.hpp"

namespace lifescope {

/// What a pattern file says.
struct PatternFile {
    Cells cells;
    Rule rule;
    /// If not, that is only the default.
    bool statesRule = false;
    std::optional<Grid> grid;
    Generation generation;
    Notes notes;
    /// Set if the file gives no position: the size that it claims, which a finite grid centres.
    std::optional<Size> unplacedSize;
};

/// A rule that is about to be overridden need not be one that Lifescope can run.
enum class FileRule { needed, overridden };

/// Reads any supported format, as the content decides. "-" is standard input.
/// A refusal names the file, the line and the cause.
PatternFile readPatternFile(const std::string& path, const Progress& progress,
                            FileRule rule = FileRule::needed, Bytes memoryLimit = limits::patternMemory());
PatternFile readPatternText(std::string_view text, std::string_view name,
                            Bytes memoryLimit = limits::patternMemory());

/// Whether the extension is one that writePatternFile() knows.
bool namesPatternFormat(const std::filesystem::path& path);

/// Refuses a format that could not hold the rule's states.
void requireFormatFor(const Rule& rule, const std::filesystem::path& path);

/// Writes the format that the extension names, or RLE to `-` or /dev/stdout. The path keeps its old content
/// unless all goes well.
void writePatternFile(const std::filesystem::path& path, const World& world, const Progress& progress);

/// The whole world, as writePatternFile() would put it in an RLE file.
std::string rleText(const World& world);

/// RLE with no position or grid, as Golly's clipboard and the forums have it; or for a large tree, Macrocell.
std::string clipboardText(const Cells& cells, const Rule& rule);

}  // namespace lifescope
