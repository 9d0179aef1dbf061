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

void heading(std::string_view content) {
    ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetStyleColorVec4(ImGuiCol_CheckMark));
    wrappedText(content);
    ImGui::PopStyleColor();
}

void drawCaption(ImVec2 corner, std::string_view title, std::initializer_list<std::string_view> lines) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddText(corner, ImGui::GetColorU32(ImGuiCol_Text), title.data(), title.data() + title.size());
    for (const std::string_view line : lines) {
        corner.y += em(1.1F);
        list.AddText(corner, ImGui::GetColorU32(ImGuiCol_TextDisabled), line.data(),
                     line.data() + line.size());
    }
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
    ImGui::SameLine(em(5.6F));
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

std::optional<double> slider(const char* label, std::string_view value, double place) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size{ImGui::GetContentRegionAvail().x, em(2.15F)};
    ImGui::InvisibleButton(label, size);
    const float radius = em(0.38F);
    const float left = corner.x + radius;
    const float length = size.x - 2 * radius;
    const bool held = ImGui::IsItemActive();
    if (held) place = (ImGui::GetIO().MousePos.x - left) / length;
    place = std::clamp(place, 0.0, 1.0);

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const std::string words(value);
    list.AddText(corner, ImGui::GetColorU32(ImGuiCol_TextDisabled), label);
    list.AddText({corner.x + size.x - ImGui::CalcTextSize(words.c_str()).x, corner.y},
                 ImGui::GetColorU32(ImGuiCol_Text), words.c_str());
    const ImVec2 handle{left + static_cast<float>(place) * length, corner.y + em(1.6F)};
    for (const auto& [end, colour] :
         {std::pair{corner.x + size.x, ImGuiCol_Button}, {handle.x, ImGuiCol_ButtonActive}})
        list.AddRectFilled({corner.x, handle.y - em(0.14F)}, {end, handle.y + em(0.14F)},
                           ImGui::GetColorU32(colour), em(0.14F));
    list.AddCircleFilled(handle, held || ImGui::IsItemHovered() ? radius : 0.85F * radius,
                         ImGui::GetColorU32(ImGuiCol_CheckMark), 20);
    return held ? std::optional{place} : std::nullopt;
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

void drawCells(ImDrawList& list, const Pattern& cells, ImVec2 origin, float cellSize, const Lattice& lattice,
               const std::function<ImU32(State)>& colour) {
    cells.forEachRun([&](Point first, Coordinate length, State state) {
        const Pixels middle = lattice.slanted(pixelsOf({first.x, first.y}) + Pixels(0, 0.5));
        const auto at = [&](double right, double down) {
            return ImVec2(
                std::round(origin.x + cellSize * static_cast<float>(middle.x + right)),
                std::round(origin.y + cellSize * static_cast<float>(middle.y + down * lattice.rowHeight)));
        };
        const ImVec2 corner = at(0, -0.5);
        const ImVec2 end = at(static_cast<double>(length), 0.5);
        list.AddRectFilled(corner, {std::max(end.x, corner.x + 1), std::max(end.y, corner.y + 1)},
                           colour(state));
    });
}

}  // namespace lifescope
