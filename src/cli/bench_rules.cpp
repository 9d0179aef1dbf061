// `lifescope bench --rules`: what other rules and grids cost, as multiples of Life's time on the same engine.

#include <random>

#include "cli/commands.hpp"
#include "cli/race.hpp"
#include "core/arrangement.hpp"
#include "engines/gpu/fragment_kernel.hpp"
#include "engines/gpu/gpu_engine.hpp"
#include "engines/gpu/kernel_lineup.hpp"
#include "formats/grid_text.hpp"
#include "formats/rule_text.hpp"

namespace lifescope {
namespace {

struct Entry {
    std::string name;
    Rule rule;
    Grid grid;
};

/// With each verdict left to chance, but the same for squares that have the same key.
Rule randomRule(std::uint64_t seed, auto keyOf) {
    Rule rule;
    for (Square square = 0; square < squareCount; ++square)
        rule.table[square] =
            std::mt19937_64(mixed(seed, 2 * keyOf(square) + (square & centreCell) / centreCell))() % 2 == 0;
    return rule;
}

std::vector<Entry> entriesFor(bool quick) {
    const Coordinate side = quick ? 1024 : 4096;
    const Grid torus{Topology::torus, {side, side}};
    std::vector<Entry> entries;
    const auto name = [&](std::initializer_list<const char*> names) {
        for (const char* each : names) entries.push_back({each, parseRule(each).rule, torus});
    };
    name({"Life", "HighLife", "Brian's Brain"});
    if (quick) return entries;
    name({"Star Wars", "23/23/8", "2/2/25", "LifeHistory", "LifeSuper", "B2/S34H", "tlife", "Just Friends",
          "Snowflakes"});

    // Fresh ones on every run, so that nothing can be tuned to them.
    for (int count = 0; count < 3; ++count) {
        const Rule rule =
            randomRule(freshSeed(), [](Square square) { return std::popcount(square & ~centreCell); });
        entries.push_back({rule.text(), rule, torus});
    }
    entries.push_back({"random, non-totalistic",
                       randomRule(freshSeed(),
                                  [](Square square) {
                                      const auto [count, letter] =
                                          arrangementOf(square, Neighbourhood::moore);
                                      return 256 * count + letter;
                                  }),
                       torus});
    entries.push_back({"random MAP", randomRule(freshSeed(), std::identity()), torus});
    for (const char* grid :
         {"K4096*,4096", "K4096,4096*", "T4096+7,4096", "T4096,4096+7", "C4096,4096", "S4096"})
        entries.push_back({fmt::format("Life:{}", grid), {}, parseGrid(grid)});
    return entries;
}

}  // namespace

ExitStatus benchRulesCommand(const Options& options) {
    EngineFactory factory(options.engines);
    const std::vector<Entry> entries = entriesFor(options.quick);
    const gl::Device& device = factory.context()->device();
    Race race(factory);
    for (const auto& [name, rule, grid] : entries) {
        race.add(factory.make(EngineKind::cpu, grid, rule), name);
        const KernelRecipe recipe = fragmentKernel(device.vendor, fragmentDepthFor(device, rule));
        race.add(std::make_shared<GpuEngine>(grid, rule, factory.context(),
                                             KernelSource{recipe.compile(grid.topology, rule)}),
                 name);
    }
    Json rows = race.finish(options.quick ? 1 : 7);

    std::string text = fmt::format(
        "GL: {}\n\n| rule | cpu | x Life's time | fragment | x Life's time |\n| --- | --: | --: | --: | --: "
        "|\n",
        device.renderer);
    const auto rateOf = [&](std::size_t row) { return rows[row]["cell_updates_per_second"].get<double>(); };
    bool allCorrect = true;
    for (std::size_t row = 0; row < rows.size(); ++row) {
        const double times = rateOf(row % 2) / rateOf(row);
        const bool correct = rows[row]["correct"];
        rows[row]["times_life"] = times;
        allCorrect &= correct;
        text += fmt::format(
            "{} {} | {:.2f}{} |{}", row % 2 == 0 ? fmt::format("| {} |", entries[row / 2].name) : "",
            abbreviated(rateOf(row)), times, correct ? "" : " WRONG", row % 2 == 0 ? "" : "\n");
    }
    options.json ? printJson({{"renderer", device.renderer}, {"rates", rows}}) : printResult(text);
    return allCorrect ? ExitStatus::success : ExitStatus::failure;
}

}  // namespace lifescope
