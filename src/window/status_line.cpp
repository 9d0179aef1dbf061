#include "window/status_line.hpp"

#include <cmath>

#include "viewer/status.hpp"

namespace lifescope {

float statusLineHeight() {
    return std::round(em(1.75F));
}

void StatusLine::show(const WidgetContext& context, Lit panel, Lit recording) {
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({0, display.y - statusLineHeight()});
    ImGui::SetNextWindowSize({display.x, statusLineHeight()});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.7F), em(0.24F)});
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.5F), em(0.14F)});
    ImGui::Begin("status", nullptr,
                 fixedWindow | ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    ImGui::PopStyleVar(3);

    const float buttons = display.x - em(recording == Lit::yes ? 13.4F : 7.4F);
    ImGui::AlignTextToFramePadding();
    const std::vector<StatusItem> items = statusItems(context.viewer);
    if (std::exchange(grid_, context.viewer.frame().grid) != context.viewer.frame().grid) widths_.clear();
    widths_.resize(std::max(widths_.size(), items.size()));
    for (auto width = widths_.begin(); const StatusItem& item : items) {
        const auto widthOf = [&](const std::string& value) {
            return ImGui::CalcTextSize((item.label + value + item.unit).c_str()).x / em(1);
        };
        // Commas and letters are narrower than digits.
        *width = std::max({*width, widthOf(item.value), widthOf("") + 0.5F * static_cast<float>(item.room)});
        const float start = ImGui::GetCursorPosX();
        const float end = start + em(*width++);
        if (end > buttons) break;
        quietText(item.label);
        ImGui::SameLine(0, 0);
        text(item.value);
        ImGui::SameLine(0, 0);
        quietText(item.unit);
        ImGui::SameLine(std::round(end + em(1.1F)));
    }
    ImGui::SameLine(buttons);
    if (recording == Lit::yes) {
        actionButton(context, {"Recording", Action::record, Lit::yes}, em(5.6F));
        ImGui::SameLine();
    }
    actionButton(context, {"Help", Action::help}, em(3));
    ImGui::SameLine();
    actionButton(context, {"Panel", Action::togglePanel, panel}, em(3.4F));
    ImGui::End();
    ImGui::PopStyleVar();
}

}  // namespace lifescope
