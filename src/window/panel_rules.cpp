// The panel's tab of named rules.

#include "formats/presets.hpp"
#include "window/panel.hpp"

namespace lifescope {
namespace {

/// Its name and its line, as one thing to click.
bool presetRow(const Preset& preset, Lit present) {
    const std::string name(preset.name);
    const std::string about(preset.about);
    const float width = ImGui::GetContentRegionAvail().x - em(0.6F);
    const float height = em(1.2F) + ImGui::CalcTextSize(about.c_str(), nullptr, false, width).y;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const bool picked = ImGui::Selectable(("##" + name).c_str(), present == Lit::yes, 0, {0, height});
    tooltip(preset.text);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddText({corner.x + em(0.3F), corner.y}, ImGui::GetColorU32(ImGuiCol_Text), name.c_str());
    list.AddText(nullptr, 0, {corner.x + em(0.3F), corner.y + em(1.1F)},
                 ImGui::GetColorU32(present == Lit::yes ? ImGuiCol_Text : ImGuiCol_TextDisabled),
                 about.c_str(), nullptr, width);
    return picked;
}

}  // namespace

void Panel::showRules(const WidgetContext& context) {
    Viewer& viewer = context.viewer;
    const Preset* present = presetFor(viewer.frame().rule);
    ImGui::SetNextItemWidth(-FLT_MIN);
    ImGui::InputTextWithHint("##rules", "Search: maze, spirals, Generations", ruleSearch_.data(),
                             ruleSearch_.size(), ImGuiInputTextFlags_AutoSelectAll);
    const std::string wanted = folded(ruleSearch_.data());

    ImGui::BeginChild("presets", {0, em(19)});
    std::string_view group;
    for (const Preset& preset : presets()) {
        if (folded(fmt::format("{} {} {} {}", preset.name, preset.group, preset.text, preset.about))
                .find(wanted) == std::string::npos)
            continue;
        if (std::exchange(group, preset.group) != preset.group) heading(group);
        // A pattern keeps its cells, and a soup makes way for one that suits the rule.
        if (presetRow(preset, litIf(&preset == present)))
            viewer.frame().soup ? viewer.sow(preset)
                                : viewer.commands().post(command::Reshape{preset.rule()});
    }
    if (group.empty()) quietText("No rule matches.");
    ImGui::EndChild();

    const float width = shareOfRow(2);
    ImGui::BeginDisabled(present == nullptr);
    if (button("Sow its soup", width) && present != nullptr) viewer.sow(*present);
    ImGui::EndDisabled();
    ImGui::SameLine();
    actionButton(context, {"Mutate", Action::mutateRule}, width);
}

}  // namespace lifescope
