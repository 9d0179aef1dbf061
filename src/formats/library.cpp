#include "formats/library.hpp"

#include "core/embedded.hpp"
#include "core/text.hpp"
#include "formats/reading.hpp"

namespace lifescope {
namespace {

std::optional<std::string_view> contentOf(std::string_view name) {
    const auto files = embedded::patterns();
    const auto file = std::ranges::find(files, name, &EmbeddedFile::name);
    return file != files.end() ? std::optional{file->content} : std::nullopt;
}

}  // namespace

const std::vector<LibraryEntry>& patternLibrary() {
    static const auto library = [] {
        std::vector<LibraryEntry> entries;
        for (std::string_view rest = contentOf("groups.tsv").value(); !rest.empty();) {
            std::string_view keys = takeUntil(rest, "\n");
            for (const std::string_view group = takeUntil(keys, "\t"); !keys.empty();) {
                const std::string_view key = takeUntil(keys, " ");
                entries.push_back(
                    {group, key, readPatternText(contentOf(fmt::format("{}.rle", key)).value(), key)});
            }
        }
        return entries;
    }();
    return library;
}

PatternFile builtInPattern(std::string_view name) {
    const std::string key = folded(name);
    if (isApgcode(key)) return readPatternText(key, "the pattern");
    if (const auto content = contentOf(key + ".rle")) return readPatternText(*content, name);
    std::string keys;
    for (const LibraryEntry& entry : patternLibrary())
        keys.append(keys.empty() ? "" : ", ").append(entry.key);
    throw Refusal("there is no built-in pattern named {}; there are {}", excerpt(name), keys);
}

}  // namespace lifescope
