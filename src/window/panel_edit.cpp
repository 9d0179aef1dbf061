// The panel's tab for drawing and selecting.

#include "viewer/palette.hpp"
#include "window/panel.hpp"

namespace lifescope {
namespace {

/// A swatch for each state that can be drawn. Returns whether one was picked.
bool showStates(Viewer& viewer) {
    const Rule& rule = viewer.frame().rule;
    Pen& pen = viewer.pen();
    fieldLabel("State");
    text(describeState(pen.state(), rule));
    const int columns = rule.states > 64 ? 20 : 10;
    const float gap = em(0.15F);
    const float side = (ImGui::GetContentRegionAvail().x + gap) / static_cast<float>(columns) - gap;
    bool picked = false;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {gap, gap});
    for (int state = 1; state < rule.states; ++state) {
        if ((state - 1) % columns != 0) ImGui::SameLine();
        if (ImGui::ColorButton(
                std::to_string(state).c_str(), toImGui(colourOf(state, rule, viewer.options().look.theme)),
                ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop, {side, side})) {
            pen.setState(state);
            picked = true;
        }
        tooltip(describeState(state, rule));
        if (state == pen.state())
            ImGui::GetWindowDrawList()->AddRect(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(),
                                                ImGui::GetColorU32(ImGuiCol_Text), em(0.2F), 0, em(0.18F));
    }
    ImGui::PopStyleVar();
    ImGui::Spacing();
    return picked;
}

}  // namespace

void Panel::showEdit(const WidgetContext& context) {
    const float width = shareOfRow(3);
    for (const auto& [label, tool] :
         {std::pair{"Pan", Tool::pan}, {"Draw", Tool::draw}, {"Select", Tool::select}}) {
        if (tool != Tool::pan) ImGui::SameLine();
        if (button(label, width, litIf(tool == tool_))) tool_ = tool;
        tooltip("What dragging with the left button does");
    }
    const Frame& frame = context.viewer.frame();
    if (frame.rule.states > 2 && showStates(context.viewer)) tool_ = Tool::draw;
    const bool selected = context.viewer.selection().region().has_value();
    actionRow(context, {{"Undo", Action::undo, Lit::no, frame.undoSteps != 0},
                        {"Redo", Action::redo, Lit::no, frame.redoSteps != 0},
                        {"Clear all", Action::clear}});
    actionRow(context,
              {{"Copy", Action::copy}, {"Cut", Action::cut, Lit::no, selected}, {"Paste", Action::paste}});
    actionRow(context, {{"Erase", Action::eraseSelection, Lit::no, selected},
                        {"Randomise", Action::fillSelection, Lit::no, selected},
                        {"Glider", Action::dropGlider}});
    actionRow(context, {{"Select all", Action::selectAll},
                        {"Shrink", Action::shrinkSelection, Lit::no, selected},
                        {"Identify", Action::identify, Lit::no, selected}});
    fieldLabel("Paste mode");
    Hand& hand = context.viewer.hand();
    if (const auto blend = choice("##blend", blendNames, nameIn(blendNames, hand.blend())))
        hand.setBlend(*blend);
    tooltip(
        "or adds the stamp's cells; copy replaces all within its box; xor removes those that it lands on");
}

}  // namespace lifescope
