#include "viewer/status.hpp"

#include <cmath>

namespace lifescope {
namespace {

std::string zoomText(Zoom zoom) {
    const double pixels = zoom.pixelsPerCell();
    if (zoom.level < -19) return fmt::format("1:2^{:.0f}", -zoom.level);
    if (zoom.level < -6) return fmt::format("1:{:.0f}", 1 / pixels);
    return pixels >= 1 ? fmt::format("{:.2g}:1", pixels) : fmt::format("1:{:.2g}", 1 / pixels);
}

std::string gridText(const Grid& grid) {
    const std::string_view topology = nameIn(topologyNames, grid.topology);
    return grid.finite() ? fmt::format("{}x{} {}", grid.size.width, grid.size.height, topology)
                         : std::string(topology);
}

}  // namespace

std::vector<StatusItem> statusItems(Viewer& viewer) {
    const Frame& frame = viewer.frame();
    const Playback& playback = viewer.playback();
    std::vector<StatusItem> items{{"gen ", grouped(frame.generation.number)},
                                  {"pop ", grouped(frame.population)}};
    if (const auto period = frame.period) {
        if (period->count > 1)
            items.push_back({"settled, period ", std::to_string(period->count)});
        else
            items.push_back({"", frame.population == 0 ? "empty" : "settled, still"});
    }
    if (playback.running()) {
        items.push_back({"", abbreviated(std::round(playback.generationsPerSecond())), " gen/s"});
        items.push_back({"", fmt::format("{:.0f}", playback.framesPerSecond()), " fps"});
    } else {
        items.push_back({"", "paused"});
    }
    items.push_back({"engine ", std::string(frame.engine.name)});
    if (frame.soup) items.push_back({"seed ", std::to_string(frame.soup->soup.seed)});
    items.push_back({"zoom ", zoomText(viewer.camera().view().zoom)});
    items.push_back({"", frame.rule.text(), "  " + gridText(frame.grid)});
    return items;
}

}  // namespace lifescope
