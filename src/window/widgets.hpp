#pragma once

#include <imgui.h>

#include <functional>

#include "viewer/viewer.hpp"

/// What the parts of the interface have in common.
namespace lifescope {

/// What a part of the interface works on.
struct WidgetContext {
    Viewer& viewer;
    /// Does any action, the window's own too.
    std::function<void(Action)> perform;
};

constexpr ImGuiWindowFlags fixedWindow = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                         ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoSavedSettings |
                                         ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoNav;

inline const Colour troubleColour = rgb(0xE5533D);

inline ImVec4 toImGui(Colour colour, float opacity = 1) {
    return {colour[0], colour[1], colour[2], opacity};
}

inline ImU32 packed(Colour colour, float opacity = 1) {
    return ImGui::ColorConvertFloat4ToU32(toImGui(colour, opacity));
}

inline double pixelsPerUnit() {
    return ImGui::GetIO().DisplayFramebufferScale.x;
}

/// A length in lines of text, which scales with the interface.
inline float em(float count) {
    return count * ImGui::GetFontSize();
}

/// The width of one of so many widgets that share a row.
float shareOfRow(int widgets);

// These show text as it is: ImGui's own functions would take it as a format.
void text(std::string_view content);
void quietText(std::string_view content);
void wrappedText(std::string_view content);
void heading(std::string_view content);
/// A title over quieter lines, drawn without being laid out.
void drawCaption(ImVec2 corner, std::string_view title, std::initializer_list<std::string_view> lines);
/// For the last widget.
void tooltip(std::string_view content);
/// A label, with the next widget to fill the rest of its row.
void fieldLabel(std::string_view label);

enum class Lit { no, yes };
constexpr Lit litIf(bool condition) {
    return condition ? Lit::yes : Lit::no;
}
bool button(const char* label, float width = 0, Lit lit = Lit::no);

struct ActionButton {
    const char* label;
    Action action;
    Lit lit = Lit::no;
    bool enabled = true;
};
/// Its tooltip comes from the action table.
void actionButton(const WidgetContext& context, const ActionButton& spec, float width = 0);
void actionRow(const WidgetContext& context, std::initializer_list<ActionButton> specs);

/// A labelled track that fills the row, with its value in words above it, where the handle never covers that.
/// `place` is from 0 to 1. Returns the new one while it is being dragged.
std::optional<double> slider(const char* label, std::string_view value, double place);

/// Shows `current` until the user types. Returns the text once it is entered, or the field is left.
std::optional<std::string> textField(const char* id, std::string current, const char* hint = "");

inline bool escapePressed() {
#if IMGUI_VERSION_NUM >= 18700
    return ImGui::IsKeyPressed(ImGuiKey_Escape);
#else
    return ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Escape));
#endif
}

/// Returns the row that was picked.
auto choice(const char* id, const auto& table, std::string_view shown) {
    decltype(valueIn(table, shown)) picked;
    if (!ImGui::BeginCombo(id, std::string(shown).c_str(), ImGuiComboFlags_HeightLarge)) return picked;
    for (const auto& row : table)
        if (ImGui::Selectable(std::string(row.name).c_str(), row.name == shown)) picked = row.value;
    if (escapePressed()) ImGui::CloseCurrentPopup();
    ImGui::EndCombo();
    return picked;
}

/// Draws cells with the corner of (0, 0) at `origin`. However small, each is at least a pixel.
void drawCells(ImDrawList& list, const Pattern& cells, ImVec2 origin, float cellSize, const Lattice& lattice,
               const std::function<ImU32(State)>& colour);

}  // namespace lifescope
