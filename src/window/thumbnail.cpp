#include "window/thumbnail.hpp"

#include "formats/picture.hpp"
#include "viewer/palette.hpp"

#include <SDL.h>

#include <cmath>

namespace lifescope {

void drawThumbnail(const Pattern& cells, ImVec2 corner, ImVec2 size, const Rule& rule, const Theme& theme) {
    if (cells.empty()) return;
    const Lattice lattice = Lattice::of(rule);
    const Size bounds = cells.bounds().size();
    const glm::vec2 span = vectorOf(lattice.spanOf(bounds));
    const float fitting = 0.88F * std::min(size.x / span.x, size.y / span.y);
    const float cellSize = fitting < 1 ? fitting : std::floor(std::min(fitting, std::max(size.y / 8, 3.0F)));
    const glm::vec2 middle = lattice.slanted(pixelsOf(bounds) / 2.0);
    drawCells(*ImGui::GetWindowDrawList(), cells,
              {std::round(corner.x + size.x / 2 - cellSize * middle.x),
               std::round(corner.y + size.y / 2 - cellSize * middle.y)},
              cellSize, lattice, [&](State state) {
                  return packed(rule.states > 2 ? colourOf(state, rule, theme) : theme.active);
              });
}

FilePreview::Summary FilePreview::summaryOf(const std::filesystem::path& path, const Progress& progress) {
    if (namesPng(path)) return {.words = "A picture, to sow as a soup"};
    std::error_code unknown;
    constexpr Bytes largest = Bytes::mebibytes(16);
    if (!std::filesystem::is_regular_file(path, unknown)) return {};
    if (const Bytes size{std::filesystem::file_size(path, unknown)}; size > largest)
        return {.words = describe(size) + ": too large to preview"};
    Summary summary;
    const auto failure = failureOf([&] {
        const PatternFile file = readPatternFile(path, progress, FileRule::needed, Bytes::mebibytes(64));
        const BigSize size = file.cells.bounds().size();
        constexpr std::size_t longest = 120;
        const std::string& name = file.notes.name.empty() && !file.notes.comments.empty()
                                      ? file.notes.comments.front()
                                      : file.notes.name;
        summary = {shrunkToFit(file.cells, 200), file.rule,
                   fmt::format("{}\n{} cells, {} x {}\n{}", name.substr(0, longest),
                               grouped(file.cells.population()), grouped(size.width), grouped(size.height),
                               file.rule.text())};
    });
    // The path is on show already.
    if (failure)
        summary.words = failure->substr(failure->starts_with(path.string()) ? path.string().size() + 2 : 0);
    summary.words = printable(trimmed(summary.words));
    return summary;
}

void FilePreview::show(const std::filesystem::path& path, float pictureHeight, const Theme& theme) {
    if (path != path_) stop_.request_stop();
    if (coming_.valid() && coming_.wait_for(Seconds{}) == std::future_status::ready) summary_ = coming_.get();
    if (path != path_ && !coming_.valid()) {
        path_ = path;
        summary_ = {};
        stop_ = {};
        coming_ = std::async(std::launch::async,
                             [path, stop = stop_.get_token()] { return summaryOf(path, Progress(stop)); });
    }
    // The window would otherwise fall idle before it is read.
    if (SDL_Event nudge{SDL_USEREVENT}; coming_.valid()) SDL_PushEvent(&nudge);

    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size{ImGui::GetContentRegionAvail().x, pictureHeight};
    ImGui::GetWindowDrawList()->AddRectFilled(corner, {corner.x + size.x, corner.y + size.y},
                                              packed(theme.background), em(0.3F));
    ImGui::Dummy(size);
    if (path != path_) return;
    drawThumbnail(summary_.picture, corner, size, summary_.rule, theme);
    wrappedText(summary_.words);
}

}  // namespace lifescope
