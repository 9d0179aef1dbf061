#include "window/panel_library.hpp"

#include "formats/library.hpp"
#include "formats/setup.hpp"
#include "platform/desktop_settings.hpp"

namespace lifescope {

void LibraryTab::showShelves() {
    if (thumbnails_.empty()) {
        gollyFolder_ = gollyPatternsFolder();
        for (const LibraryEntry& entry : patternLibrary())
            thumbnails_.push_back(shrunkToFit(entry.file.cells, 64));
    }
    const float width = shareOfRow(gollyFolder_ ? 3 : 2);
    const auto shelf = [&](const char* label, Shelf which, const auto& folder) {
        if (!button(label, width, litIf(shelf_ == which))) return;
        shelf_ = which;
        chosen_.clear();
        if (which != Shelf::classics) list_.enter(folder(), folder());
    };
    shelf("Classics", Shelf::classics, [] { return std::filesystem::path(); });
    ImGui::SameLine();
    shelf("Mine", Shelf::own, ownPatternsFolder);
    if (!gollyFolder_) return;
    ImGui::SameLine();
    shelf("Golly's", Shelf::golly, [this] { return *gollyFolder_; });
}

void LibraryTab::showClassics(Viewer& viewer) {
    ImGui::SetNextItemWidth(-FLT_MIN);
    ImGui::InputTextWithHint("##search", "Search: gun, Conway, period 3", search_.data(), search_.size(),
                             ImGuiInputTextFlags_AutoSelectAll);
    const std::string wanted = folded(search_.data());
    ImGui::BeginChild("classics", {0, em(20)});
    std::string_view group;
    for (auto thumbnail = thumbnails_.begin(); const LibraryEntry& entry : patternLibrary()) {
        const Pattern& picture = *thumbnail++;
        const Notes& notes = entry.file.notes;
        const std::string about = fmt::format("{}\n{}\n{}\n{}", notes.name, notes.comments.front(),
                                              notes.comments.back(), notes.author);
        if (folded(fmt::format("{} {} {}", entry.key, entry.group, about)).find(wanted) == std::string::npos)
            continue;
        if (std::exchange(group, entry.group) != entry.group) heading(group);

        const ImVec2 corner = ImGui::GetCursorScreenPos();
        const float side = em(3.3F);
        if (ImGui::Selectable(fmt::format("##{}", entry.key).c_str(), false,
                              ImGuiSelectableFlags_AllowDoubleClick, {0, side}))
            viewer.notices().attempt([&] {
                if (!ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left))
                    return viewer.hand().hold(entry.file);
                viewer.hand().drop();
                viewer.commands().post(command::Begin{worldFrom(entry.file)});
            });
        tooltip(about + "\n\nClick to stamp it; double-click to open it." +
                (entry.file.unplacedSize ? "" : " Point at the path of gliders that head south-east."));
        if (!ImGui::IsItemVisible()) continue;
        drawThumbnail(picture, corner, {side, side}, entry.file.rule, viewer.options().look.theme);
        drawCaption({corner.x + side + em(0.4F), corner.y}, notes.name,
                    {notes.comments.front(), notes.author});
    }
    if (group.empty()) quietText("No pattern matches.");
    ImGui::EndChild();
}

void LibraryTab::showFolder(Viewer& viewer) {
    if (list_.empty())
        return wrappedText("Patterns that you save in " + printable(list_.folder().string()) +
                           " are listed here.");
    const auto click = list_.show({0, em(11)}, chosen_);
    if (click) chosen_ = click->file;
    const float width = shareOfRow(2);
    ImGui::BeginDisabled(chosen_.empty());
    if (button("Stamp", width)) viewer.notices().attempt([&] { viewer.hand().load(chosen_.string()); });
    ImGui::SameLine();
    // Ctrl+S must not write into another program's collection.
    if (button("Open", width) || (click && click->twice))
        viewer.commands().post(command::Open{
            chosen_.string(), shelf_ == Shelf::own ? command::Open::As::itself : command::Open::As::copy});
    ImGui::EndDisabled();
    if (!chosen_.empty()) preview_.show(chosen_, em(7), viewer.options().look.theme);
}

void LibraryTab::show(Viewer& viewer) {
    showShelves();
    shelf_ == Shelf::classics ? showClassics(viewer) : showFolder(viewer);
}

}  // namespace lifescope
