// The panel's sections about time: playing, scrubbing, and the population's past.

#include "formats/rule_text.hpp"
#include "window/panel.hpp"

namespace lifescope {
namespace {

/// Draws on the last widget. '<' and '>' are triangles, and '|' is a bar.
void drawSymbols(std::string_view symbols) {
    const ImVec2 from = ImGui::GetItemRectMin();
    const ImVec2 to = ImGui::GetItemRectMax();
    const auto widthOf = [](char symbol) { return em(symbol == '|' ? 0.32F : 0.62F); };
    float x = (from.x + to.x) / 2;
    for (const char symbol : symbols) x -= widthOf(symbol) / 2;
    const float middle = (from.y + to.y) / 2;
    const float half = em(0.36F);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImU32 colour = ImGui::GetColorU32(ImGuiCol_Text);
    for (const char symbol : symbols) {
        const float end = x + widthOf(symbol);
        if (symbol == '|')
            list.AddRectFilled({x + em(0.06F), middle - half}, {end - em(0.06F), middle + half}, colour);
        if (symbol == '>')
            list.AddTriangleFilled({x, middle - half}, {end, middle}, {x, middle + half}, colour);
        if (symbol == '<')
            list.AddTriangleFilled({end, middle - half}, {end, middle + half}, {x, middle}, colour);
        x = end;
    }
}

}  // namespace

void showTransport(const WidgetContext& context) {
    const float width = shareOfRow(6);
    const char* const toggle = context.viewer.playback().running() ? "||" : ">";
    for (const auto& [symbols, action] : {std::pair{"|<<", Action::restart},
                                          {"<|", Action::stepBack},
                                          {toggle, Action::toggleRunning},
                                          {"|>", Action::stepForward}}) {
        ImGui::PushID(static_cast<int>(action));
        actionButton(context, {"##transport", action, litIf(action == Action::toggleRunning)}, width);
        ImGui::PopID();
        drawSymbols(symbols);
        ImGui::SameLine();
    }
    actionButton(context, {"Reseed", Action::reseed}, -FLT_MIN);
}

void showTime(const WidgetContext& context) {
    Viewer& viewer = context.viewer;
    const auto& ladder = Speed::ladder();
    int rung = static_cast<int>(std::ranges::lower_bound(ladder, viewer.playback().speed()) - ladder.begin());
    fieldLabel("Speed");
    if (ImGui::SliderInt("##speed", &rung, 0, static_cast<int>(ladder.size()) - 1,
                         viewer.playback().speed().text().c_str(), ImGuiSliderFlags_NoInput))
        viewer.playback().setSpeed(ladder.at(rung));
    tooltip("Generations a second or a frame  (+ and -)");

    // Counted from the start, and held to the half of the range that ImGui's sliders can take.
    const Frame& frame = viewer.frame();
    const Generation& start = frame.start;
    const ImU64 first = 0;
    const ImU64 last = std::min<ImU64>(start.until(frame.frontier).count, UINT64_MAX / 4);
    ImU64 place = std::min<ImU64>(start.until(frame.generation).count, last);
    fieldLabel("Rewind");
    // With no past, the handle would fill the slider.
    ImGui::PushStyleColor(ImGuiCol_SliderGrab, last == 0 ? 0 : ImGui::GetColorU32(ImGuiCol_SliderGrab));
    if (ImGui::SliderScalar("##past", ImGuiDataType_U64, &place, &first, &last, "", ImGuiSliderFlags_NoInput))
        viewer.seek(start + Generations{place});
    ImGui::PopStyleColor();
    tooltip("Drag through the past");

    fieldLabel("Go to");
    if (auto typed = textField("##generation", "", "generation"); typed && !trimmed(*typed).empty()) {
        viewer.notices().attempt([&] {
            std::erase(*typed, ',');
            const Generation generation = parseGeneration(*typed);
            if (generation < start)
                throw Refusal("this world begins at generation {}", grouped(start.number));
            viewer.seek(generation);
        });
    }
}

void showPopulation(const WidgetContext& context) {
    const auto& counts = *context.viewer.frame().counts;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size{ImGui::GetContentRegionAvail().x, em(4)};
    ImGui::Dummy(size);
    if (counts.empty()) return;

    Population most;
    for (const PopulationCount& count : counts) most = std::max(most, count.population);
    const Generation& first = counts.front().generation;
    const double span = std::max((counts.back().generation - first).toDouble(), 1.0);
    const float top = corner.y + em(1.2F);
    const float bottom = corner.y + size.y;
    std::vector<ImVec2> points;
    for (const PopulationCount& count : counts) {
        const auto share = static_cast<float>(count.population.toDouble() / std::max(most.toDouble(), 1.0));
        const ImVec2 point{
            corner.x + size.x * static_cast<float>((count.generation - first).toDouble() / span),
            bottom + (top - bottom) * share};
        if (points.empty() || point.x >= points.back().x + 2 || &count == &counts.back())
            points.push_back(point);
    }
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddLine({corner.x, bottom}, {corner.x + size.x, bottom}, ImGui::GetColorU32(ImGuiCol_Separator));
    list.AddPolyline(points.data(), static_cast<int>(points.size()), ImGui::GetColorU32(ImGuiCol_PlotLines),
                     0, em(0.1F));
    const std::string label = "peak " + grouped(most);
    list.AddText({corner.x + size.x - ImGui::CalcTextSize(label.c_str()).x, corner.y},
                 ImGui::GetColorU32(ImGuiCol_TextDisabled), label.c_str());
}

}  // namespace lifescope
