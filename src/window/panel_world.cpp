// The panel's section about the world: its rule, grid, soup and engine.

#include <cmath>

#include "engines/engine_table.hpp"
#include "formats/rule_text.hpp"
#include "window/panel.hpp"

namespace lifescope {
namespace {

void showRule(Viewer& viewer) {
    const Rule rule = viewer.frame().rule;
    const auto change = [&](const RuleText& wanted) {
        const auto& grid = wanted.grid;
        viewer.commands().post(grid ? command::Reshape{wanted.rule, grid->topology, grid->size}
                                    : command::Reshape{wanted.rule});
    };
    fieldLabel("Rule");
    if (const auto typed = textField("##rule", rule.text()))
        viewer.notices().attempt([&] { change(parseRule(*typed)); });
    fieldLabel("");
    const std::string_view name = nameIn(namedRules, rule);
    if (const auto preset = choice("##preset", namedRules, name.empty() ? "Presets" : name))
        change({*preset});
}

void showGrid(Viewer& viewer) {
    const Grid grid = viewer.frame().grid;
    fieldLabel("Edges");
    if (const auto topology = choice("##topology", topologyNames, nameIn(topologyNames, grid.topology)))
        viewer.commands().post(command::Reshape{.topology = topology});

    fieldLabel("Size");
    const std::string size = grid.finite() ? fmt::format("{}x{}", grid.size.width, grid.size.height) : "";
    if (const auto typed = textField("##size", size, "e.g. 1024x768"); typed && *typed != size) {
        viewer.notices().attempt([&] {
            const Grid wanted{grid.finite() ? grid.topology : Topology::torus, parseSize(*typed)};
            // A soup fills its grid, and so could never be made smaller by moving it.
            if (const auto soup = viewer.frame().soup; soup && grid.finite())
                viewer.reseed(soup->soup.seed, wanted);
            else
                viewer.commands().post(command::Reshape{.topology = wanted.topology, .size = wanted.size});
        });
    }
    tooltip("A pattern is moved to the new grid; a soup is sown afresh");
}

void showSoup(Viewer& viewer) {
    const auto& patch = viewer.frame().soup;
    auto percent = static_cast<float>(100 * viewer.options().density);
    fieldLabel("Density");
    if (ImGui::SliderFloat("##density", &percent, 0, 100, "%.0f%%", ImGuiSliderFlags_AlwaysClamp))
        viewer.options().density = std::round(percent) / 100.0;
    if (ImGui::IsItemDeactivatedAfterEdit() && patch) viewer.reseed(patch->soup.seed);
    fieldLabel("Seed");
    if (const auto typed =
            textField("##seed", patch ? std::to_string(patch->soup.seed) : "", "type one to sow it")) {
        viewer.notices().attempt([&] {
            const auto wanted = parseNumber<std::uint64_t>(*typed);
            if (!wanted) throw Refusal("the seed {} is not a whole number", excerpt(*typed));
            viewer.reseed(*wanted);
        });
    }
}

}  // namespace

void showWorld(const WidgetContext& context) {
    showRule(context.viewer);
    showGrid(context.viewer);
    showSoup(context.viewer);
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
