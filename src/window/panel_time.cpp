// The panel's part about time: playing and scrubbing.

#include <cmath>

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
    const Speed speed = viewer.playback().speed();
    const auto top = static_cast<double>(ladder.size() - 1);
    const auto rung = static_cast<double>(std::ranges::lower_bound(ladder, speed) - ladder.begin());
    if (const auto place = slider("Speed", speed.text(), rung / top))
        viewer.playback().setSpeed(ladder.at(std::lround(*place * top)));
    tooltip("Generations a second or a frame  (+, - and 0)");

    const Frame& frame = viewer.frame();
    const Generation& start = frame.start;
    const BigInteger span = frame.frontier - start;
    const std::string where =
        frame.generation == frame.frontier
            ? grouped(frame.generation.number)
            : fmt::format("{} of {}", grouped(frame.generation.number), grouped(frame.frontier.number));
    const auto place = slider("Rewind", where, span == 0 ? 1 : shareOf(frame.generation - start, span));
    // Asking again on every frame would cancel each replay as it began.
    if (place && (ImGui::IsItemActivated() || ImGui::GetIO().MouseDelta.x != 0)) {
        constexpr long steps = 1 << 20;
        viewer.seek({start.number + (span * std::lround(*place * steps) + steps / 2) / steps});
    }
    tooltip("Drag through the past");

    fieldLabel("Go to");
    if (auto typed = textField("##generation", "", "generation: 5000, 1e9, 2^64");
        typed && !trimmed(*typed).empty()) {
        viewer.notices().attempt([&] {
            const Generation generation = parseGeneration(*typed);
            if (generation < start)
                throw Refusal("this world begins at generation {}", grouped(start.number));
            viewer.seek(generation);
        });
    }
}

}  // namespace lifescope
