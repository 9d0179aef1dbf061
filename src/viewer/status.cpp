#include "viewer/status.hpp"

#include <cmath>

#include "formats/grid_text.hpp"

namespace lifescope {
namespace {

std::string zoomText(Zoom zoom) {
    const double pixels = zoom.pixelsPerCell();
    if (zoom.level < -19) return fmt::format("1:2^{:.0f}", -zoom.level);
    if (zoom.level < -6) return fmt::format("1:{:.0f}", 1 / pixels);
    return pixels >= 1 ? fmt::format("{:.2g}:1", pixels) : fmt::format("1:{:.2g}", 1 / pixels);
}

std::string gridName(const Grid& grid) {
    std::string_view topology = nameIn(topologyNames, grid.topology);
    if (grid == Grid{}) return std::string(topology);
    if (!grid.finite()) topology = grid.wraps() ? "tube" : "strip";
    return fmt::format("{} {}{}", sizeText(grid.size), grid.shift != Point{} ? "shifted " : "", topology);
}

std::string shortText(const Rule& rule) {
    constexpr std::size_t longest = 28;
    const std::string text = rule.text();
    return text.size() <= longest ? text : text.substr(0, longest - 3) + "...";
}

/// What the world is doing, or has come to.
std::string stateText(Viewer& viewer) {
    const Frame& frame = viewer.frame();
    if (const auto activity = viewer.activity()) return timeLeftText(*activity);
    if (frame.longStep) return fmt::format("step {:.0f}% done", 100 * frame.longStep->fraction);
    if (frame.period && frame.period->count > 1)
        return fmt::format("settled, period {}", frame.period->count);
    if (frame.period) return frame.population == 0 ? "empty" : "settled, still";
    return viewer.playback().running() ? fmt::format("{:.0f} fps", viewer.playback().framesPerSecond()) : "";
}

}  // namespace

std::string timeLeftText(const Activity& activity) {
    if (!activity.timeLeft) return "";
    double count = activity.timeLeft->count();
    for (const auto& [unit, next] : {std::pair{"s", 60.0}, {"min", 60.0}, {"h", 24.0}, {"days", 365.0}}) {
        if (count < 1.5 * next) return fmt::format("{:.0f} {} left", std::ceil(count), unit);
        count /= next;
    }
    return count < 1000 ? fmt::format("{:.0f} years left", count) : "ages left";
}

std::vector<StatusItem> statusItems(Viewer& viewer) {
    const Frame& frame = viewer.frame();
    const Playback& playback = viewer.playback();
    const bool stepping = playback.running() || (viewer.activity() && playback.generationsPerSecond() > 0);
    const auto mostCells = static_cast<int>(frame.grid.finite() ? grouped(frame.grid.size.area()).size() : 9);
    std::vector<StatusItem> items{
        {"gen ", grouped(frame.generation.number), "", 9},
        {"pop ", grouped(frame.population), "", mostCells},
        stepping ? StatusItem{"", abbreviated(std::round(playback.generationsPerSecond())), " gen/s", 6}
                 : StatusItem{"", "paused", "", 12},
        {"", stateText(viewer), "", 16},
        {"zoom ", zoomText(viewer.camera().view().zoom), "", 5},
        {"engine ", std::string(frame.engine.name)},
        {"", shortText(frame.rule), "  " + gridName(frame.grid)}};
    if (frame.soup) items.push_back({"seed ", std::to_string(frame.soup->soup.seed), "", 9});
    return items;
}

}  // namespace lifescope
