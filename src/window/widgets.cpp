#include "window/widgets.hpp"

#include <cmath>

namespace lifescope {

float shareOfRow(int widgets) {
    const auto count = static_cast<float>(widgets);
    return (ImGui::GetContentRegionAvail().x - (count - 1) * ImGui::GetStyle().ItemSpacing.x) / count;
}

void text(std::string_view content) {
    ImGui::TextUnformatted(content.empty() ? "" : content.data(),
                           content.empty() ? nullptr : content.data() + content.size());
}

void quietText(std::string_view content) {
    ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
    text(content);
    ImGui::PopStyleColor();
}

void wrappedText(std::string_view content) {
    ImGui::PushTextWrapPos();
    text(content);
    ImGui::PopTextWrapPos();
}

void tooltip(std::string_view content) {
    if (!ImGui::IsItemHovered() || ImGui::IsItemActive()) return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(em(22));
    text(content);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

void fieldLabel(std::string_view label) {
    ImGui::AlignTextToFramePadding();
    quietText(label);
    ImGui::SameLine(em(4.7F));
    ImGui::SetNextItemWidth(-FLT_MIN);
}

bool button(const char* label, float width, Lit lit) {
    for (const ImGuiCol use : {ImGuiCol_Button, ImGuiCol_ButtonHovered})
        ImGui::PushStyleColor(use, ImGui::GetStyleColorVec4(lit == Lit::yes ? ImGuiCol_ButtonActive : use));
    const bool pressed = ImGui::Button(label, {width, 0});
    ImGui::PopStyleColor(2);
    return pressed;
}

void actionButton(const WidgetContext& context, const ActionButton& spec, float width) {
    ImGui::BeginDisabled(!spec.enabled);
    if (button(spec.label, width, spec.lit)) context.perform(spec.action);
    const Control& control = controlFor(spec.action);
    tooltip(fmt::format("{}  ({})", control.effect, control.inputText()));
    ImGui::EndDisabled();
}

void actionRow(const WidgetContext& context, std::initializer_list<ActionButton> specs) {
    const float width = shareOfRow(static_cast<int>(specs.size()));
    for (const ActionButton& spec : specs) {
        if (&spec != specs.begin()) ImGui::SameLine();
        actionButton(context, spec, width);
    }
}

std::optional<std::string> textField(const char* id, std::string current, const char* hint) {
    // Only one field has the keyboard. Its text is held here, since ImGui gives it up a frame too soon.
    static ImGuiID typingIn = 0;
    static std::string typed;
    constexpr std::size_t longest = 256;
    const ImGuiID self = ImGui::GetID(id);
    if (typingIn == self) current = typed;
    current.resize(longest);
    ImGui::InputTextWithHint(id, hint, current.data(), longest, ImGuiInputTextFlags_AutoSelectAll);
    current.resize(current.find('\0'));
    if (ImGui::IsItemActive()) {
        typingIn = self;
        typed = current;
    } else if (typingIn == self) {
        typingIn = 0;
    }
    return ImGui::IsItemDeactivatedAfterEdit() ? std::optional{current} : std::nullopt;
}

void drawCells(ImDrawList& list, const Pattern& cells, ImVec2 origin, float cellSize, ImU32 colour) {
    cells.forEachRun([&](Point first, Coordinate length) {
        const auto at = [&](float start, Coordinate cell) {
            return std::round(start + cellSize * static_cast<float>(cell));
        };
        const ImVec2 corner{at(origin.x, first.x), at(origin.y, first.y)};
        list.AddRectFilled(corner,
                           {std::max(at(origin.x, first.x + length), corner.x + 1),
                            std::max(at(origin.y, first.y + 1), corner.y + 1)},
                           colour);
    });
}

}  // namespace lifescope
