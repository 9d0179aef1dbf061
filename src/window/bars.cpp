#include "window/bars.hpp"
#include "window/status_line.hpp"

namespace lifescope {
namespace {

void beginBanner(const char* id, ImVec2 place, ImVec2 pivot, ImGuiWindowFlags flags = 0) {
    ImGui::SetNextWindowPos(place, ImGuiCond_Always, pivot);
    ImGui::Begin(id, nullptr, fixedWindow | ImGuiWindowFlags_AlwaysAutoResize | flags);
}

std::string sizeText(const BigRect& box) {
    return fmt::format("{} x {}", grouped(box.width()), grouped(box.height()));
}

std::string placeText(const BigPoint& cell) {
    return fmt::format("{}, {}", grouped(cell.x), grouped(cell.y));
}

void showVerdict(const Trial* trial) {
    if (trial == nullptr) return quietText("Click to stamp.");
    const Forecast::Verdict verdict = trial->forecast.verdict;
    const std::string words =
        fmt::format("Click to stamp. In {} generations it {}.", trial->forecast.generations,
                    verdict == Forecast::Verdict::untouched  ? "is left alone"
                    : verdict == Forecast::Verdict::recovers ? "is hit, and recovers"
                                                             : "is hit, and does not recover");
    (verdict == Forecast::Verdict::untouched ? quietText : text)(words);
}

}  // namespace

void showOffer(DrawingOffer& offer, float width) {
    if (offer.count() == 0) return;
    const bool several = offer.count() > 1;
    beginBanner("offer", {width / 2, em(5.5F)}, {0.5F, 0});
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

void showMessages(const WidgetContext& context, float width) {
    if (const Message* notice = context.viewer.notices().current()) {
        const bool trouble = notice->kind >= Message::Kind::warning;
        ImGui::PushStyleColor(ImGuiCol_Border,
                              trouble ? toImGui(troubleColour) : ImGui::GetStyleColorVec4(ImGuiCol_Border));
        beginBanner("notice", {width / 2, em(1)}, {0.5F, 0}, ImGuiWindowFlags_NoInputs);
        ImGui::PushTextWrapPos(std::min(width - em(3), em(48)));
        text(notice->text);
        ImGui::PopTextWrapPos();
        ImGui::End();
        ImGui::PopStyleColor();
    }
    const auto job = context.viewer.activity();
    if (const auto& activity = job ? job : context.viewer.frame().longStep) {
        beginBanner("activity", {width / 2, ImGui::GetIO().DisplaySize.y - statusLineHeight() - em(1)},
                    {0.5F, 1});
        const std::string label = fmt::format("{}  {:.0f}%", activity->label, 100 * activity->fraction);
        ImGui::ProgressBar(static_cast<float>(activity->fraction), {em(16), 0}, "");
        const ImVec2 corner = ImGui::GetItemRectMin();
        const ImVec2 padding = ImGui::GetStyle().FramePadding;
        ImGui::GetWindowDrawList()->AddText({corner.x + padding.x, corner.y + padding.y},
                                            ImGui::GetColorU32(ImGuiCol_Text), label.c_str());
        ImGui::SameLine();
        actionButton(context, {"Cancel", Action::cancel});
        ImGui::End();
    }
}

void showEditingBar(const WidgetContext& context, ImVec2 bottomCentre) {
    Viewer& viewer = context.viewer;
    const bool stamping = !viewer.hand().stamp().empty();
    if (!stamping && !viewer.selection().region()) return;
    // It must not come between a drag and the cells.
    const bool dragging = ImGui::IsMouseDown(ImGuiMouseButton_Left) && !ImGui::GetIO().WantCaptureMouse;
    beginBanner("editing", bottomCentre, {0.5F, 1}, dragging ? ImGuiWindowFlags_NoInputs : 0);
    stamping ? showVerdict(viewer.frame().trial.get())
             : quietText("Shift+drag it, or Shift+arrows, to move the cells.");
    const std::string mode = fmt::format("Mode: {}", nameIn(blendNames, viewer.hand().blend()));
    for (const ActionButton& spec : {ActionButton{"Flip X", Action::flipLeftRight},
                                     {"Flip Y", Action::flipUpDown},
                                     {"Turn", Action::turnClockwise},
                                     stamping ? ActionButton{"Phase", Action::stepPhase}
                                              : ActionButton{"Shrink", Action::shrinkSelection},
                                     stamping ? ActionButton{mode.c_str(), Action::nextBlend}
                                              : ActionButton{"Identify", Action::identify},
                                     {"Done", Action::cancel}}) {
        if (spec.action != Action::flipLeftRight) ImGui::SameLine();
        actionButton(context, spec, em(spec.action == Action::nextBlend ? 5.8F : 3.9F));
    }
    ImGui::End();
}

void showMeasures(Viewer& viewer) {
    const Frame& frame = viewer.frame();
    std::vector<std::pair<const char*, std::string>> rows;
    if (const BigPoint cell = frame.grid.wrapped(viewer.pointer().cell());
        viewer.pointer().present() && !ImGui::GetIO().WantCaptureMouse)
        rows.emplace_back("cursor", placeText(cell));
    if (const auto& region = viewer.selection().region()) rows.emplace_back("selection", sizeText(*region));
    // A soup's box is its grid, and finding that out would take a trip through all its cells.
    if (!frame.grid.finite() || !frame.soup) {
        viewer.watchExtent();
        if (!frame.extent.empty())
            rows.emplace(rows.begin(), "pattern",
                         fmt::format("{} at {}", sizeText(frame.extent), placeText(frame.extent.corner())));
    }
    if (rows.empty()) return;

    ImGui::SetNextWindowBgAlpha(0.7F);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {em(0.5F), em(0.3F)});
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, em(0.1F)});
    beginBanner("measures", {em(0.6F), em(0.6F)}, {},
                ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoBringToFrontOnFocus);
    for (const auto& [label, value] : rows) {
        quietText(label);
        ImGui::SameLine(em(5));
        text(value);
    }
    ImGui::End();
    ImGui::PopStyleVar(3);
}

}  // namespace lifescope
