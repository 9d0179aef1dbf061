#include "window/folder_list.hpp"

#include "formats/pattern_file.hpp"
#include "formats/picture.hpp"

namespace lifescope {

namespace fs = std::filesystem;

void FolderList::enter(const fs::path& folder, const fs::path& top) {
    std::error_code ignored;
    top_ = fs::weakly_canonical(top, ignored);
    folder_ = fs::weakly_canonical(fs::absolute(folder, ignored), ignored);
    entries_.clear();
    for (fs::directory_iterator entry(folder_, ignored); entry != fs::directory_iterator();
         entry.increment(ignored))
        if (const std::string name = entry->path().filename().string(); !name.starts_with('.'))
            entries_.push_back({!entry->is_directory(ignored), folded(name), entry->path()});
    if (folder_ != top_) entries_.push_back({false, "", folder_ / ".."});
    std::sort(entries_.begin(), entries_.end());
}

void FolderList::list(const std::vector<fs::path>& files) {
    folder_.clear();
    entries_.clear();
    std::error_code ignored;
    for (const fs::path& file : files)
        if (fs::exists(file, ignored)) entries_.push_back({true, "", file});
}

std::optional<FolderList::Click> FolderList::show(ImVec2 size, const fs::path& chosen) {
    ImGui::PushID(folder_.c_str());
    ImGui::BeginChild("entries", size, true);
    std::optional<Entry> clicked;
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(entries_.size())); clipper.Step();) {
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
            const Entry& entry = entries_[index];
            ImGui::PushID(index);
            // The name is drawn apart from the label, in which "##" would mean something.
            if (ImGui::Selectable("##entry", entry.path == chosen, ImGuiSelectableFlags_AllowDoubleClick))
                clicked = entry;
            if (folder_.empty()) tooltip(printable(entry.path.string()));
            ImGui::PopID();
            ImGui::SameLine(em(0.4F));
            const bool dull = entry.isFile && !namesPatternFormat(entry.path) && !namesPng(entry.path);
            (dull ? quietText : text)(printable(entry.path.filename().string()) + (entry.isFile ? "" : "/"));
        }
    }
    ImGui::EndChild();
    ImGui::PopID();
    if (clicked && clicked->isFile)
        return Click{clicked->path, ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)};
    if (clicked) enter(clicked->path, fs::path(top_));
    return std::nullopt;
}

}  // namespace lifescope
