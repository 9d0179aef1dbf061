#include "window/panel.hpp"

#include <cmath>

#include "formats/library.hpp"

namespace lifescope {
namespace {

bool section(const char* name, Settings& settings) {
    auto& open = settings.openSections;
    const bool wasOpen = std::ranges::find(open, name) != open.end();
    ImGui::SetNextItemOpen(wasOpen);
    const bool isOpen = ImGui::CollapsingHeader(name);
    if (isOpen && !wasOpen) open.emplace_back(name);
    if (!isOpen) std::erase(open, name);
    return isOpen;
}

void showView(const WidgetContext& context) {
    Look& look = context.viewer.options().look;
    actionRow(context,
              {{"Zoom out", Action::zoomOut}, {"1:1", Action::actualSize}, {"Zoom in", Action::zoomIn}});
    actionRow(context, {{"Fit", Action::fit},
                        {"Follow", Action::follow, litIf(context.viewer.framing().following())},
                        {"Full screen", Action::fullScreen}});
    fieldLabel("Theme");
    look.theme = choice("##theme", themes, nameIn(themes, look.theme)).value_or(look.theme);
    ImGui::Checkbox("Activity", &look.activity);
    tooltip("Colour changing cells apart from still lifes and blinkers");
    ImGui::SameLine();
    ImGui::Checkbox("Trails", &look.trails);
    ImGui::SameLine();
    ImGui::Checkbox("Lines", &look.gridLines);
}

void showNotes(const Notes& notes) {
    // A file may have megabytes of comments.
    constexpr std::size_t longest = 20'000;
    if (!notes.name.empty()) wrappedText(printable(notes.name.substr(0, longest)));
    std::string prose = notes.author.empty() ? "" : notes.author + "\n";
    for (const std::string& comment : notes.comments) {
        if (prose.size() > longest) break;
        // Files break their lines at about 70 characters, which the panel is too narrow to keep.
        constexpr std::size_t fullLine = 50;
        prose += comment + (comment.size() >= fullLine ? " " : "\n");
    }
    ImGui::PushStyleColor(ImGuiCol_Text, ImGui::GetStyleColorVec4(ImGuiCol_TextDisabled));
    wrappedText(printable(trimmed(prose.substr(0, longest))));
    ImGui::PopStyleColor();
}

bool thumbnail(const PatternFile& file, float side, Colour colour) {
    const bool pressed = ImGui::Button("##cells", {side, side});
    const Rect bounds = file.cells.bounds();
    const glm::vec2 cells = pixelsOf(bounds.size());
    const float cellSize =
        std::clamp(std::floor(0.86F * side / std::max(cells.x, cells.y)), 1.0F, std::floor(side / 8));
    const ImVec2 corner = ImGui::GetItemRectMin();
    const glm::vec2 origin = glm::vec2(corner.x, corner.y) + (side - cellSize * cells) / 2.0F;
    drawCells(*ImGui::GetWindowDrawList(), file.cells, {origin.x, origin.y}, cellSize, packed(colour));
    return pressed;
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
    constexpr int columns = 5;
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
    if (section("Time", settings)) showTime(context);
    if (section("Population", settings)) showPopulation(context);
    if (section("World", settings)) showWorld(context);
    if (section("Edit", settings)) showEdit(context);
    if (section("Library", settings)) showLibrary(context);
    if (section("View", settings)) showView(context);
    if (section("File", settings)) {
        actionRow(context, {{"Open...", Action::open}, {"Save...", Action::save}, {"Quit", Action::quit}});
        actionRow(context,
                  {{"Screenshot", Action::screenshot},
                   {recording == Lit::yes ? "Stop recording" : "Record a film", Action::record, recording}});
    }
    const Notes& notes = *context.viewer.frame().notes;
    if (notes != Notes{} && section("Pattern", settings)) showNotes(notes);
    ImGui::End();
}

}  // namespace lifescope
