// The panel's tab about the world: its rule, grid, soup and engine.

#include <cmath>

#include "engines/engine_table.hpp"
#include "formats/grid_text.hpp"
#include "formats/rule_text.hpp"
#include "window/panel.hpp"

namespace lifescope {
namespace {

void showRule(Viewer& viewer) {
    const Rule rule = viewer.frame().rule;
    const auto change = [&](const RuleText& wanted) {
        const auto& grid = wanted.grid;
        viewer.commands().post(grid ? command::Reshape{wanted.rule, grid->topology, grid->size, grid->shift}
                                    : command::Reshape{wanted.rule});
    };
    fieldLabel("Rule");
    if (const auto typed = textField("##rule", rule.text()))
        viewer.notices().attempt([&] { change(parseRule(*typed)); });
    tooltip("Such as B36/S23, B2-a/S12, 345/2/4, LifeHistory, Star Wars or B3/S23:T512+8,512");
    if (const Preset* preset = presetFor(rule)) {
        fieldLabel("");
        text(preset->name);
        tooltip(preset->about);
    }
}

void showGrid(Viewer& viewer) {
    const Grid grid = viewer.frame().grid;
    fieldLabel("Edges");
    if (const auto topology = choice("##topology", topologyNames, nameIn(topologyNames, grid.topology)))
        viewer.commands().post(command::Reshape{.topology = topology});

    fieldLabel("Size");
    const std::string size = grid != Grid{} ? sizeText(grid.size) : "";
    if (const auto typed = textField("##size", size, "e.g. 1024x768"); typed && *typed != size) {
        viewer.notices().attempt([&] {
            const Grid wanted{grid.finite() ? grid.topology : Topology::torus, parseSize(*typed), grid.shift};
            // A soup fills its grid, and so could never be made smaller by moving it.
            if (const auto soup = viewer.frame().soup; soup && grid.finite())
                viewer.reseed(soup->soup.seed, wanted);
            else
                viewer.commands().post(command::Reshape{
                    .topology = wanted.topology, .size = wanted.size, .shift = wanted.shift});
        });
    }
    tooltip("A pattern is moved to the new grid; a soup is sown afresh");
}

void showSoup(const WidgetContext& context) {
    Viewer& viewer = context.viewer;
    const auto& patch = viewer.frame().soup;
    Soup& soup = viewer.options().soup;
    // The choice becomes R's only once it has been sown, since it may be refused.
    Soup wanted = soup;
    const auto sow = [&] {
        wanted.seed = patch ? patch->soup.seed : freshSeed();
        viewer.commands().post(command::Reseed{wanted});
    };

    std::vector<Named<SoupKind>> kinds(soupKindNames.begin(), soupKindNames.end());
    kinds.push_back({"a picture...", SoupKind::picture});
    fieldLabel("Soup");
    if (const auto kind = choice("##kind", kinds, nameIn(kinds, soup.kind))) {
        wanted.kind = *kind;
        *kind == SoupKind::picture ? context.perform(Action::open) : sow();
    }
    fieldLabel("Symmetry");
    if (const auto symmetry =
            choice("##symmetry", soupSymmetryNames, nameIn(soupSymmetryNames, soup.symmetry))) {
        wanted.symmetry = *symmetry;
        sow();
    }
    tooltip("C1 none, C2 a half turn, C4 a quarter turn, D2 a mirror, D4 two, D8 four");
    if (const auto place = slider("Density", fmt::format("{:.3g}%", 100 * soup.density), soup.density))
        soup.density = std::round(100 * *place) / 100;
    if (ImGui::IsItemDeactivated() && patch) viewer.reseed(patch->soup.seed);
    fieldLabel("Seed");
    if (const auto typed =
            textField("##seed", patch ? std::to_string(patch->soup.seed) : "", "type one to sow it")) {
        viewer.notices().attempt([&] { viewer.reseed(parseCount(*typed, 0, UINT64_MAX)); });
    }
}

}  // namespace

void showWorld(const WidgetContext& context) {
    showRule(context.viewer);
    showGrid(context.viewer);
    showSoup(context);
    fieldLabel("Engine");
    const EngineReport& engine = context.viewer.frame().engine;
    const std::string shown =
        engine.requested == engine.kind ? std::string(engine.name) : fmt::format("auto ({})", engine.name);
    if (const auto kind = choice("##engine", engineTable(), shown))
        context.viewer.commands().post(command::SwitchEngine{*kind});
    tooltip(engine.device);
    ImGui::Checkbox("Reseed when settled", &context.viewer.options().autoReseed);
}

}  // namespace lifescope
