#include "window/panel.hpp"

#include <cmath>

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
    if (!notes.name.empty()) heading(printable(notes.name.substr(0, longest)));
    std::string prose = notes.author.empty() ? "" : notes.author + "\n\n";
    for (const std::string& comment : notes.comments) {
        if (prose.size() > longest) break;
        // Files break their lines at about 70 characters, which the panel is too narrow to keep.
        constexpr std::size_t fullLine = 50;
        prose += comment + (comment.size() >= fullLine ? " " : "\n");
    }
    wrappedText(printable(trimmed(prose.substr(0, longest))));
}

}  // namespace

void Panel::show(const WidgetContext& context, Settings& settings, float bottom, Lit recording) {
    const float margin = em(0.6F);
    ImGui::SetNextWindowPos({ImGui::GetIO().DisplaySize.x - margin, margin}, ImGuiCond_Always, {1, 0});
    ImGui::SetNextWindowSizeConstraints({width() - margin, 0},
                                        {width() - margin, std::max(bottom - 2 * margin, 1.0F)});
    ImGui::Begin("panel", nullptr, fixedWindow | ImGuiWindowFlags_AlwaysAutoResize);
    showTransport(context);
    showTime(context);
    showPopulation(context);
    showTabs(settings.tab, std::array{"World", "Rules", "View", "Edit", "Library", "Census", "File"});
    if (settings.tab == "World") showWorld(context);
    if (settings.tab == "Rules") showRules(context);
    if (settings.tab == "View") showView(context);
    if (settings.tab == "Edit") showEdit(context);
    if (settings.tab == "Library") library_.show(context.viewer);
    if (settings.tab == "Census") showCensus(context);
    if (settings.tab == "File") {
        actionRow(
            context,
            {{"New", Action::newWorld}, {"Open...", Action::open}, {"Clipboard", Action::openClipboard}});
        actionRow(context, {{"Save", Action::save}, {"Save as...", Action::saveAs}, {"Quit", Action::quit}});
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
