#include "window/panel.hpp"

#include <cmath>

#include "formats/library.hpp"
#include "viewer/palette.hpp"

namespace lifescope {
namespace {

/// A row of tabs, one of which is always in front.
void showTabs(std::string& front, std::span<const char* const> names) {
    if (std::ranges::find(names, front) == names.end()) front = names.front();
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    const float bottom = corner.y + em(1.8F);
    float words = 0;
    for (const char* name : names) words += ImGui::CalcTextSize(name).x;
    const float padding = (width - words) / static_cast<float>(2 * names.size());
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddLine({corner.x, bottom}, {corner.x + width, bottom}, ImGui::GetColorU32(ImGuiCol_Separator));
    for (const char* name : names) {
        if (name != names.front()) ImGui::SameLine(0, 0);
        if (ImGui::InvisibleButton(name, {ImGui::CalcTextSize(name).x + 2 * padding, em(2)})) front = name;
        const float left = ImGui::GetItemRectMin().x;
        const bool lit = front == name || ImGui::IsItemHovered();
        list.AddText({std::round(left + padding), corner.y + em(0.4F)},
                     ImGui::GetColorU32(lit ? ImGuiCol_Text : ImGuiCol_TextDisabled), name);
        if (front == name)
            list.AddRectFilled({left, bottom - em(0.07F)}, {ImGui::GetItemRectMax().x, bottom + em(0.1F)},
                               ImGui::GetColorU32(ImGuiCol_CheckMark));
    }
}

void showNotes(const Notes& notes) {
    // A file may have megabytes of comments.
    constexpr std::size_t longest = 20'000;
    ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetStyleColorVec4(ImGuiCol_CheckMark));
    if (!notes.name.empty()) wrappedText(printable(notes.name.substr(0, longest)));
    ImGui::PopStyleColor();
    std::string prose = notes.author.empty() ? "" : notes.author + "\n\n";
    for (const std::string& comment : notes.comments) {
        if (prose.size() > longest) break;
        // Files break their lines at about 70 characters, which the panel is too narrow to keep.
        constexpr std::size_t fullLine = 50;
        prose += comment + (comment.size() >= fullLine ? " " : "\n");
    }
    wrappedText(printable(trimmed(prose.substr(0, longest))));
}

bool thumbnail(const PatternFile& file, float side, Colour colour) {
    const bool pressed = ImGui::Button("##cells", {side, side});
    const Rect bounds = narrowed(file.cells.bounds());
    const glm::vec2 cells = pixelsOf(bounds.size());
    const float cellSize =
        std::clamp(std::floor(0.86F * side / std::max(cells.x, cells.y)), 1.0F, std::floor(side / 8));
    const ImVec2 corner = ImGui::GetItemRectMin();
    const glm::vec2 origin = glm::vec2(corner.x, corner.y) + (side - cellSize * cells) / 2.0F;
    drawCells(*ImGui::GetWindowDrawList(), *file.cells.expanded(), {origin.x, origin.y}, cellSize, {},
              [&](State) { return packed(colour); });
    return pressed;
}

/// A swatch for each state that can be drawn. Returns whether one was picked.
bool showStates(Viewer& viewer) {
    const Rule& rule = viewer.frame().rule;
    Editor& editor = viewer.editor();
    fieldLabel("State");
    text(describeState(editor.pen(), rule));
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
            editor.setPen(state);
            picked = true;
        }
        tooltip(describeState(state, rule));
        if (state == editor.pen())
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
    const bool selected = context.viewer.editor().selection().has_value();
    actionRow(context, {{"Undo", Action::undo, Lit::no, frame.undoSteps != 0},
                        {"Redo", Action::redo, Lit::no, frame.redoSteps != 0},
                        {"Clear all", Action::clear}});
    actionRow(context, {{"Copy", Action::copy, Lit::no, selected},
                        {"Cut", Action::cut, Lit::no, selected},
                        {"Paste", Action::paste}});
    actionRow(context, {{"Erase", Action::eraseSelection, Lit::no, selected},
                        {"Randomise", Action::fillSelection, Lit::no, selected},
                        {"Glider", Action::dropGlider}});
}

void Panel::showLibrary(const WidgetContext& context) {
    ImGui::SetNextItemWidth(-FLT_MIN);
    ImGui::InputTextWithHint("##search", "Search: gun, Conway, period 3", search_.data(), search_.size());
    constexpr int columns = 6;
    const float side = shareOfRow(columns);
    const std::string wanted = folded(search_.data());
    int shown = 0;
    for (const auto& [name, file] : patternLibrary()) {
        const std::string about =
            fmt::format("{}\n{}\n{}", file.notes.name, file.notes.comments.front(), file.notes.author);
        if (folded(name + about).find(wanted) == std::string::npos) continue;
        if (shown++ % columns != 0) ImGui::SameLine();
        ImGui::PushID(name.c_str());
        if (thumbnail(file, side, context.viewer.options().look.theme.active))
            context.viewer.notices().attempt(
                [&, &cells = file.cells] { context.viewer.editor().hold(cells); });
        tooltip(about);
        ImGui::PopID();
    }
    if (shown == 0) quietText("No pattern matches.");
}

void Panel::show(const WidgetContext& context, Settings& settings, float bottom, Lit recording) {
    const float margin = em(0.6F);
    ImGui::SetNextWindowPos({ImGui::GetIO().DisplaySize.x - margin, margin}, ImGuiCond_Always, {1, 0});
    ImGui::SetNextWindowSizeConstraints({width() - margin, 0},
                                        {width() - margin, std::max(bottom - 2 * margin, 1.0F)});
    ImGui::Begin("panel", nullptr, fixedWindow | ImGuiWindowFlags_AlwaysAutoResize);
    showTransport(context);
    showTime(context);
    showPopulation(context);
    showTabs(settings.tab, std::array{"World", "Rules", "View", "Edit", "Library", "File"});
    if (settings.tab == "World") showWorld(context);
    if (settings.tab == "Rules") showRules(context);
    if (settings.tab == "View") showView(context);
    if (settings.tab == "Edit") showEdit(context);
    if (settings.tab == "Library") showLibrary(context);
    if (settings.tab == "File") {
        actionRow(context, {{"Open...", Action::open}, {"Save...", Action::save}, {"Quit", Action::quit}});
        actionRow(context,
                  {{"Screenshot", Action::screenshot},
                   {recording == Lit::yes ? "Stop recording" : "Record a film", Action::record, recording}});
    }
    if (const Notes& notes = *context.viewer.frame().notes; notes != Notes{}) {
        ImGui::Spacing();
        ImGui::Separator();
        showNotes(notes);
    }
    ImGui::End();
}

}  // namespace lifescope
