// The panel's graph of the population's past.

#include <cmath>

#include "window/panel.hpp"

namespace lifescope {
namespace {

/// The nearest of 1, 2, 3, 4, 5, 6 or 8 times a power of ten that is no less.
double roundedUp(double value) {
    const double power = std::pow(10, std::floor(std::log10(value)));
    for (const double digit : {1, 2, 3, 4, 5, 6, 8})
        if (digit * power >= value) return digit * power;
    return 10 * power;
}

/// A soup loses nine tenths of its cells at the start, which would flatten all that follows. So the scale is
/// set by what comes after the first twentieth of the time, and anything higher runs off the top.
double ceilingFor(const Statistics::Counts& counts) {
    const Generation& first = counts.front().generation;
    const BigInteger opening = (counts.back().generation - first) / 20;
    double most = 2;
    for (const PopulationCount& count : counts)
        if (count.generation - first >= opening) most = std::max(most, count.population.toDouble());
    return roundedUp(std::min(most, 1e307));
}

}  // namespace

void showPopulation(const WidgetContext& context) {
    const Statistics::Counts& counts = *context.viewer.frame().counts;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size{ImGui::GetContentRegionAvail().x, em(6.4F)};
    ImGui::Dummy(size);
    if (counts.empty()) return;
    // The status line shortens it.
    const Population& latest = counts.back().population;
    const bool isLong = latest.bitWidth() > 64 && latest.bitWidth() < 4000;
    tooltip(isLong ? "The population, by generation. It is now " + latest.text()
                   : "The population, by generation");

    const ImVec2 from{corner.x + em(3.3F), corner.y + em(0.6F)};
    const ImVec2 to{corner.x + size.x, corner.y + size.y - em(1.25F)};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    // `side` is 0 to begin at x, and 1 to end there.
    const auto label = [&](const std::string& words, float x, float y, float side) {
        list.AddText({std::round(x - side * ImGui::CalcTextSize(words.c_str()).x), std::round(y)},
                     ImGui::GetColorU32(ImGuiCol_TextDisabled), words.c_str());
    };
    const double ceiling = ceilingFor(counts);
    for (const float share : {0.0F, 0.5F, 1.0F}) {
        const float y = std::round(std::lerp(to.y, from.y, share));
        list.AddLine({from.x, y}, {to.x, y}, ImGui::GetColorU32(ImGuiCol_Separator));
        label(abbreviated(share * ceiling), from.x - em(0.4F), y - em(0.5F), 1);
    }
    const Generation& first = counts.front().generation;
    label(grouped(first.number), from.x, to.y + em(0.2F), 0);
    if (counts.size() > 1) label(grouped(counts.back().generation.number), to.x, to.y + em(0.2F), 1);

    const BigInteger span = std::max(counts.back().generation - first, BigInteger(1));
    std::vector<ImVec2> points;
    for (const PopulationCount& count : counts) {
        const auto way = static_cast<float>(shareOf(count.generation - first, span));
        const auto share = static_cast<float>(std::min(count.population.toDouble() / ceiling, 20.0));
        const ImVec2 point{std::lerp(from.x, to.x, way), std::lerp(to.y, from.y, share)};
        if (points.empty() || point.x >= points.back().x + 2 || &count == &counts.back())
            points.push_back(point);
    }
    list.PushClipRect({from.x, corner.y}, {to.x, to.y + em(0.2F)}, true);
    list.AddPolyline(points.data(), static_cast<int>(points.size()), ImGui::GetColorU32(ImGuiCol_PlotLines),
                     0, em(0.1F));
    list.PopClipRect();
}

}  // namespace lifescope
