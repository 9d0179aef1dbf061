// The panel's tab of the objects in the world.

#include "window/panel.hpp"
#include "window/thumbnail.hpp"

namespace lifescope {
namespace {

void showSpecies(Viewer& viewer, const Census& census, std::size_t index) {
    const Census::Species& species = census.species[index];
    const auto& visit = viewer.findings().visit();
    const bool visited = visit && visit->species == index;
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float side = em(2.4F);
    const float right = corner.x + ImGui::GetContentRegionAvail().x - em(0.3F);
    if (ImGui::Selectable(fmt::format("##{}", index).c_str(), visited, 0, {0, side}))
        viewer.findings().visitNext(index, viewer.frame().generation);
    tooltip(species.apgcode.substr(0, 400) + "\nClick to fly to the next one.");

    const Census::Form& form = census.formOf(species.sightings.front());
    Rule plain;
    plain.shape = viewer.frame().rule.shape;
    drawThumbnail(shrunkToFit(patternOf(form.cells), 48), corner, {side, side}, plain,
                  viewer.options().look.theme);
    const std::string kind =
        form.recurrence.moves()      ? fmt::format("period {} spaceship", form.recurrence.period)
        : form.recurrence.period > 1 ? fmt::format("period {} oscillator", form.recurrence.period)
                                     : fmt::format("{}-cell still life", form.cells.size());
    const std::string count =
        (visited ? grouped(visit->sighting + 1) + " of " : "") + grouped(species.sightings.size());
    const float countStart = right - ImGui::CalcTextSize(count.c_str()).x;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddText({countStart, corner.y + em(0.65F)}, ImGui::GetColorU32(ImGuiCol_Text), count.c_str());
    list.PushClipRect(corner, {countStart - em(0.4F), corner.y + side}, true);
    drawCaption({corner.x + side + em(0.4F), corner.y + em(0.1F)}, species.name.empty() ? kind : species.name,
                {species.apgcode});
    list.PopClipRect();
}

}  // namespace

void showCensus(const WidgetContext& context) {
    Viewer& viewer = context.viewer;
    const bool selected = viewer.selection().region().has_value();
    actionRow(context, {{selected ? "Count the selection" : "Count the world", Action::takeCensus},
                        {"Identify", Action::identify, Lit::no, selected}});
    if (const auto& identity = viewer.findings().identity()) {
        wrappedText(identity->text().substr(0, 600));
        if (!identity->apgcode.empty() && button("Copy its apgcode"))
            ImGui::SetClipboardText(identity->apgcode.c_str());
        ImGui::Separator();
    }
    const CensusReport* report = viewer.findings().report();
    ImGui::PushTextWrapPos();
    quietText(report == nullptr
                  ? "Counts every object, rarest first. The I key identifies the one under the cursor."
                  : fmt::format("Generation {}: {} objects of {} kinds, and {} active cells",
                                grouped(report->generation.number), grouped(report->census.objectCount()),
                                grouped(report->census.species.size()), grouped(report->census.activeCells)));
    ImGui::PopTextWrapPos();
    if (report == nullptr || report->census.species.empty()) return;
    const auto rows = static_cast<int>(report->census.species.size());
    ImGui::BeginChild("species", {0, std::min(em(20), em(2.8F) * static_cast<float>(rows))});
    ImGuiListClipper clipper;
    for (clipper.Begin(rows); clipper.Step();)
        for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index)
            showSpecies(viewer, report->census, index);
    ImGui::EndChild();
}

}  // namespace lifescope
