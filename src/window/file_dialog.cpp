#include "window/file_dialog.hpp"

#include "platform/desktop_settings.hpp"

namespace lifescope {

namespace fs = std::filesystem;

void FileDialog::begin(Purpose purpose, const fs::path& inHand) {
    purpose_ = purpose;
    warnedOf_.clear();
    const fs::path name = namesPatternFormat(inHand) ? inHand.filename()
                          : inHand.empty()           ? "pattern.rle"
                                                     : inHand.stem() += ".rle";
    setName(purpose == Purpose::save ? name.string() : "");
    list_.enter(inHand.empty() ? folder_ : inHand.parent_path());
    focusName_ = true;
}

void FileDialog::setName(std::string_view name) {
    name_[name.copy(name_.data(), name_.size() - 1)] = '\0';
}

fs::path FileDialog::typedPath() const {
    std::string_view typed = name_.data();
    const char* home = std::getenv("HOME");
    return home != nullptr && consume(typed, "~/") ? fs::path(home) / typed : folder_ / typed;
}

void FileDialog::accept(Viewer& viewer) {
    fs::path path = typedPath();
    std::error_code ignored;
    focusName_ = true;
    if (fs::is_directory(path, ignored)) {
        setName("");
        return list_.enter(path);
    }
    if (purpose_ == Purpose::open) {
        viewer.commands().post(command::Open{path.string()});
        return close();
    }
    if (!namesPatternFormat(path)) path += ".rle";
    if (fs::exists(path, ignored) && std::exchange(warnedOf_, path) != path) return;
    viewer.save(path);
    close();
}

void FileDialog::showPlaces(const Settings& settings) {
    if (button("Folder", 0, litIf(!list_.folder().empty()))) list_.enter(folder_);
    ImGui::SameLine();
    if (button("Recent", 0, litIf(list_.folder().empty()))) list_.list(settings.recentFiles);
    ImGui::SameLine();
    if (button("My patterns")) list_.enter(ownPatternsFolder());
    ImGui::SameLine();
    if (!list_.folder().empty()) folder_ = list_.folder();
    quietText(list_.folder().empty() ? "" : printable(folder_.string()));
}

void FileDialog::show(Viewer& viewer, const Settings& settings) {
    if (!purpose_) return;
    const bool saving = purpose_ == Purpose::save;
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({display.x / 2, display.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({std::min(em(44), display.x), std::min(em(30), display.y)});
    bool staying = true;
    ImGui::Begin(saving ? "Save as" : "Open", &staying,
                 ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoCollapse);
    showPlaces(settings);
    const float footer = 2 * ImGui::GetFrameHeightWithSpacing();
    bool accepted = false;
    if (const auto click = list_.show({0.6F * ImGui::GetContentRegionAvail().x, -footer}, typedPath())) {
        setName((list_.folder().empty() ? click->file : click->file.filename()).string());
        warnedOf_.clear();
        accepted = click->twice;
    }
    ImGui::SameLine();
    ImGui::BeginChild("preview", {0, -footer});
    preview_.show(typedPath(), em(14), viewer.options().look.theme);
    ImGui::EndChild();

    if (std::exchange(focusName_, false)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-FLT_MIN);
    accepted |=
        ImGui::InputTextWithHint("##name", "name or path", name_.data(), name_.size(),
                                 ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
    if (ImGui::IsItemEdited()) warnedOf_.clear();
    accepted |= button(!saving ? "Open" : warnedOf_.empty() ? "Save" : "Replace", em(5), Lit::yes);
    ImGui::SameLine();
    staying &= !button("Cancel", em(5));
    ImGui::SameLine();
    if (!warnedOf_.empty()) text("That file is there already.");
    if (warnedOf_.empty() && saving) quietText(".rle, .cells, .lif or .mc, with or without .gz");
    if (!saving) quietText("a pattern, or a PNG to sow as a soup");
    ImGui::End();
    if (accepted) accept(viewer);
    if (!staying) close();
}

}  // namespace lifescope
