#include "window/help.hpp"

#include <cmath>

#include "window/status_line.hpp"

namespace lifescope {
namespace {

/// A key's name on a key, with a word for those that are too small to make out.
void showKey(std::string_view key) {
    const std::string name = key == "." ? ".  period" : key == "," ? ",  comma" : std::string(key);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size{std::max(ImGui::CalcTextSize(name.c_str()).x + em(0.7F), em(1.3F)), em(1.15F)};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(corner, {corner.x + size.x, corner.y + size.y}, ImGui::GetColorU32(ImGuiCol_Button),
                       em(0.22F));
    list.AddText(
        {std::round(corner.x + (size.x - ImGui::CalcTextSize(name.c_str()).x) / 2), corner.y + em(0.07F)},
        ImGui::GetColorU32(ImGuiCol_Text), name.c_str());
    ImGui::Dummy(size);
}

void showControlGroup(std::string_view group) {
    heading(group);
    for (const Control& control : controls()) {
        if (control.group != group) continue;
        if (!control.action) quietText(control.inputs);
        for (std::string_view keys = control.inputs; control.action && !keys.empty();) {
            showKey(takeUntil(keys, " "));
            if (!keys.empty()) ImGui::SameLine();
        }
        ImGui::SameLine(em(10.4F));
        text(control.effect);
    }
    ImGui::Dummy({em(24), em(0.4F)});
}

}  // namespace

void showHelp(bool& shown) {
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({display.x / 2, (display.y - statusLineHeight()) / 2}, ImGuiCond_Always,
                            {0.5F, 0.5F});
    ImGui::SetNextWindowSizeConstraints(
        {0, 0}, {display.x, std::max(display.y - statusLineHeight() - em(0.6F), 1.0F)});
    ImGui::Begin("Controls", &shown,
                 ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoCollapse | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoNav);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.3F), em(0.18F)});
    const int columns = std::clamp(static_cast<int>(display.x / em(25.4F)), 1, 3);
    ImGui::BeginGroup();
    for (const std::string_view group : {"Time", "View", "Edit", "Build", "Program"}) {
        if ((columns == 2 && group == "Build") || (columns == 3 && (group == "Edit" || group == "Program"))) {
            ImGui::EndGroup();
            ImGui::SameLine();
            ImGui::BeginGroup();
        }
        showControlGroup(group);
    }
    ImGui::EndGroup();
    ImGui::PopStyleVar();
    ImGui::End();
}

}  // namespace lifescope
