#include "window/status_line.hpp"

#include <cmath>

#include "viewer/status.hpp"

namespace lifescope {
namespace {

void beginBanner(const char* id, ImVec2 place, ImVec2 pivot, ImGuiWindowFlags flags = 0) {
    ImGui::SetNextWindowPos(place, ImGuiCond_Always, pivot);
    ImGui::Begin(id, nullptr, fixedWindow | ImGuiWindowFlags_AlwaysAutoResize | flags);
}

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

void showMessages(const WidgetContext& context, float width) {
    if (const Message* notice = context.viewer.notices().current()) {
        const bool trouble = notice->kind >= Message::Kind::warning;
        ImGui::PushStyleColor(ImGuiCol_Border,
                              trouble ? toImGui(troubleColour) : ImGui::GetStyleColorVec4(ImGuiCol_Border));
        beginBanner("notice", {width / 2, em(1)}, {0.5F, 0}, ImGuiWindowFlags_NoInputs);
        ImGui::PushTextWrapPos(std::min(width - em(3), em(48)));
        text(notice->text);
        ImGui::PopTextWrapPos();
        ImGui::End();
        ImGui::PopStyleColor();
    }
    const auto job = context.viewer.activity();
    if (const auto& activity = job ? job : context.viewer.frame().longStep) {
        beginBanner("activity", {width / 2, ImGui::GetIO().DisplaySize.y - statusLineHeight() - em(1)},
                    {0.5F, 1});
        const std::string label = fmt::format("{}  {:.0f}%", activity->label, 100 * activity->fraction);
        ImGui::ProgressBar(static_cast<float>(activity->fraction), {em(16), 0}, "");
        const ImVec2 corner = ImGui::GetItemRectMin();
        const ImVec2 padding = ImGui::GetStyle().FramePadding;
        ImGui::GetWindowDrawList()->AddText({corner.x + padding.x, corner.y + padding.y},
                                            ImGui::GetColorU32(ImGuiCol_Text), label.c_str());
        ImGui::SameLine();
        actionButton(context, {"Cancel", Action::cancel});
        ImGui::End();
    }
}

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
