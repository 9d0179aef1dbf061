// The panel's section about the world: its rule, grid, soup and engine.

#include <cmath>

#include "formats/rule_text.hpp"
#include "window/panel.hpp"

namespace lifescope {
namespace {

void showRule(Viewer& viewer) {
    Session& session = viewer.session();
    const Rule rule = session.engine().rule();
    const auto change = [&](const RuleText& wanted) {
        const Grid grid = wanted.grid.value_or(session.grid());
        if (wanted.rule != rule || grid != session.grid()) session.reshape(grid, wanted.rule);
    };
    fieldLabel("Rule");
    if (const auto typed = textField("##rule", rule.text()))
        viewer.attempt([&] { change(parseRule(*typed)); });
    fieldLabel("");
    const std::string_view name = nameIn(namedRules, rule);
    if (const auto preset = choice("##preset", namedRules, name.empty() ? "Presets" : name))
        change({*preset});
}

void showGrid(Viewer& viewer) {
    Session& session = viewer.session();
    const Grid grid = session.grid();
    const Rule rule = session.engine().rule();
    fieldLabel("Edges");
    if (const auto topology = choice("##topology", topologyNames, nameIn(topologyNames, grid.topology));
        topology && topology != grid.topology) {
        Size size = *topology == Topology::infinite ? Size{} : grid.size;
        if (!grid.finite()) {
            // Room for the pattern where it is, and to grow.
            const Rect extent = session.engine().extent();
            const auto side = std::bit_ceil(static_cast<std::uint64_t>(
                std::clamp<Coordinate>(2 * std::max(extent.width(), extent.height()), 512, 16384)));
            size = {static_cast<Coordinate>(side), static_cast<Coordinate>(side)};
        }
        session.reshape({*topology, size}, rule);
    }

    fieldLabel("Size");
    const std::string size = grid.finite() ? fmt::format("{}x{}", grid.size.width, grid.size.height) : "";
    if (const auto typed = textField("##size", size, "e.g. 1024x768"); typed && *typed != size) {
        viewer.attempt([&] {
            const Grid wanted{grid.finite() ? grid.topology : Topology::torus, parseSize(*typed)};
            // A soup fills its grid, and so could never be made smaller by moving it.
            const auto seed = viewer.seed();
            seed&& grid.finite() ? viewer.reseed(*seed, wanted) : session.reshape(wanted, rule);
        });
    }
    tooltip("A pattern is moved to the new grid; a soup is sown afresh");
}

void showSoup(Viewer& viewer) {
    const auto seed = viewer.seed();
    auto percent = static_cast<float>(100 * viewer.options().density);
    fieldLabel("Density");
    if (ImGui::SliderFloat("##density", &percent, 0, 100, "%.0f%%", ImGuiSliderFlags_AlwaysClamp))
        viewer.options().density = std::round(percent) / 100.0;
    if (ImGui::IsItemDeactivatedAfterEdit() && seed) viewer.reseed(*seed);
    fieldLabel("Seed");
    if (const auto typed = textField("##seed", seed ? std::to_string(*seed) : "", "type one to sow it")) {
        viewer.attempt([&] {
            const auto wanted = parseNumber<std::uint64_t>(*typed);
            if (!wanted) throw Refusal("the seed {} is not a whole number", excerpt(*typed));
            viewer.reseed(*wanted);
        });
    }
}

}  // namespace

void showWorld(const Desk& desk) {
    Session& session = desk.viewer.session();
    showRule(desk.viewer);
    showGrid(desk.viewer);
    showSoup(desk.viewer);
    fieldLabel("Engine");
    const std::string_view running = nameIn(engineNames, session.engine().kind());
    const bool named = session.requestedEngine() == session.engine().kind();
    if (const auto kind =
            choice("##engine", engineNames, named ? std::string(running) : fmt::format("auto ({})", running)))
        session.switchEngine(*kind);
    tooltip(session.engine().device());
    ImGui::Checkbox("Reseed when settled", &desk.viewer.options().autoReseed);
}

}  // namespace lifescope
