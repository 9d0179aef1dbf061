#include "window/dialogs.hpp"

#include "formats/pattern_file.hpp"
#include "formats/picture.hpp"

namespace lifescope {

namespace fs = std::filesystem;

void FileDialog::begin(Purpose purpose) {
    purpose_ = purpose;
    warnedOf_.clear();
    setName(purpose == Purpose::save ? "pattern.rle" : "");
    enter(folder_);
}

void FileDialog::setName(std::string_view name) {
    name_[name.copy(name_.data(), name_.size() - 1)] = '\0';
}

void FileDialog::enter(const fs::path& folder) {
    std::error_code ignored;
    folder_ = fs::weakly_canonical(fs::absolute(folder, ignored), ignored);
    entries_ = {{false, ".."}};
    for (const auto& entry : fs::directory_iterator(folder_, ignored))
        if (const std::string name = entry.path().filename().string(); !name.starts_with('.'))
            entries_.push_back({!entry.is_directory(ignored), name});
    std::sort(entries_.begin() + 1, entries_.end());
    focusName_ = true;
}

void FileDialog::accept(Viewer& viewer) {
    std::string_view typed = name_.data();
    const char* home = std::getenv("HOME");
    fs::path path = home != nullptr && consume(typed, "~/") ? fs::path(home) / typed : folder_ / typed;
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) {
        setName("");
        return enter(path);
    }
    if (purpose_ == Purpose::open) {
        viewer.commands().post(command::Open{path.string()});
        return close();
    }
    if (!namesPatternFormat(path)) path += ".rle";
    if (fs::exists(path, ignored) && std::exchange(warnedOf_, path) != path) {
        focusName_ = true;
        return;
    }
    viewer.commands().post(command::Save{path}, [&viewer, path](const Outcome&) {
        viewer.notices().show("Saved " + path.string());
    });
    close();
}

void FileDialog::showEntries(Viewer& viewer) {
    std::optional<Entry> clicked;
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(entries_.size())); clipper.Step();) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            const Entry& entry = entries_[index];
            ImGui::PushID(index);
            // The name is drawn apart from the label, in which "##" would mean something.
            if (ImGui::Selectable("##entry", entry.name == name_.data(),
                                  ImGuiSelectableFlags_AllowDoubleClick))
                clicked = entry;
            ImGui::PopID();
            ImGui::SameLine(em(0.4F));
            const bool dull = entry.isFile && !namesPatternFormat(entry.name) &&
                              !(purpose_ == Purpose::open && namesPng(entry.name));
            (dull ? quietText : text)(printable(entry.name) + (entry.isFile ? "" : "/"));
        }
    }
    if (!clicked) return;
    if (!clicked->isFile) return enter(folder_ / clicked->name);
    setName(clicked->name);
    warnedOf_.clear();
    if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) accept(viewer);
}

void FileDialog::show(Viewer& viewer) {
    if (!purpose_) return;
    const bool saving = purpose_ == Purpose::save;
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({display.x / 2, display.y / 2}, ImGuiCond_Always, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({std::min(em(34), display.x), std::min(em(28), display.y)});
    bool staying = true;
    ImGui::Begin(saving ? "Save" : "Open", &staying,
                 ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoCollapse);
    quietText(printable(folder_.string()));
    ImGui::BeginChild("entries", {0, -2 * ImGui::GetFrameHeightWithSpacing()}, true);
    showEntries(viewer);
    ImGui::EndChild();

    if (std::exchange(focusName_, false)) ImGui::SetKeyboardFocusHere();
    ImGui::SetNextItemWidth(-FLT_MIN);
    bool accepted =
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
    if (accepted && purpose_) accept(viewer);
    if (!staying) close();
}

void showOffer(DrawingOffer& offer, float width) {
    if (offer.count() == 0) return;
    const bool several = offer.count() > 1;
    ImGui::SetNextWindowPos({width / 2, em(5.5F)}, ImGuiCond_Always, {0.5F, 0});
    ImGui::Begin("offer", nullptr, fixedWindow | ImGuiWindowFlags_AlwaysAutoResize);
    text(offer.text());
    if (button(several ? "Restore the latest" : "Restore", 0, Lit::yes)) offer.restoreLatest();
    ImGui::SameLine();
    if (button("Discard it")) offer.discardLatest();
    ImGui::SameLine();
    if (button("Not now")) offer.decline();
    if (several) ImGui::SameLine(0, em(2));
    if (several && button("Discard all"))
        while (offer.count() != 0) offer.discardLatest();
    ImGui::End();
}

void showStampBar(const WidgetContext& context, ImVec2 bottomCentre) {
    if (context.viewer.editor().stamp().empty()) return;
    ImGui::SetNextWindowPos(bottomCentre, ImGuiCond_Always, {0.5F, 1});
    ImGui::Begin("stamp", nullptr, fixedWindow | ImGuiWindowFlags_AlwaysAutoResize);
    ImGui::AlignTextToFramePadding();
    quietText("Click to stamp");
    for (const ActionButton& spec : {ActionButton{"Flip X", Action::flipLeftRight},
                                     {"Flip Y", Action::flipUpDown},
                                     {"Turn", Action::turnClockwise},
                                     {"Done", Action::cancel}}) {
        ImGui::SameLine();
        actionButton(context, spec);
    }
    ImGui::End();
}

}  // namespace lifescope
