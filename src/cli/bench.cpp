#include <thread>

#include "cli/commands.hpp"
#include "cli/race.hpp"
#include "core/transform.hpp"
#include "engines/gpu/fragment_kernel.hpp"
#include "engines/gpu/gpu_engine.hpp"
#include "engines/gpu/kernel_lineup.hpp"
#include "engines/simd/instruction_set.hpp"
#include "formats/library.hpp"

namespace lifescope {
namespace {

void enterGpu(Race& race, EngineFactory& factory, bool quick) {
    const auto context = factory.context();
    const gl::Device& device = context->device();
    // A real GPU needs a larger grid to keep it busy.
    const Coordinate side = quick ? 1024 : device.software() ? 8192 : 32768;
    const Grid grid{Topology::torus, {side, side}};
    race.addTextbook(quick ? grid.size : Size{4096, 4096});
    const auto engine = [&](const KernelRecipe& recipe, Size size) {
        return std::make_shared<GpuEngine>(Grid{Topology::torus, size}, Rule{}, context,
                                           KernelSource{recipe.compile(Topology::torus, {})});
    };
    const KernelRecipe fragment = fragmentKernel(device.vendor, fragmentDepthFor(device, {}));
    race.add(engine(fragment, grid.size));
    race.addOneAtATime(engine(fragment, grid.size));
    race.add(engine(fragment, {side - 1, side + 1}));
    for (const ComputeShape& shape : computeShapesFor(device, {})) {
        const KernelRecipe recipe = computeKernel(device.vendor, shape);
        race.enter([&] { race.add(engine(recipe, grid.size), shape.text()); });
        if (quick) return;
    }
    if (device.software()) return;
    auto raced = factory.make(EngineKind::compute, {Topology::torus, {65536, 65536}}, {});
    while (dynamic_cast<GpuEngine&>(*raced).racing()) {
        raced->step({8});
        // The contenders are timed best on a device that is otherwise idle.
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
    race.add(std::move(raced), "fastest shape");
}

void enterCpu(Race& race, EngineFactory& factory, bool quick) {
    const auto engine = [&](Size size) { return factory.make(EngineKind::cpu, {Topology::torus, size}, {}); };
    race.add(engine({4096, 4096}));
    if (quick) return;
    for (const Size size : {Size{256, 256},
                            {300, 200},
                            {1920, 1080},
                            {2560, 1440},
                            {5000, 3000},
                            {16384, 16384},
                            {16383, 16385}})
        race.add(engine(size));
    race.addOneAtATime(engine({16384, 16384}));
    race.add(engine({65536, 65536}));
}

/// What sleeping gains as a soup turns to ash, and what it costs while the soup is fresh.
Json ageSoup(EngineFactory& factory, EngineKind kind, const Grid& grid, Generations life) {
    const auto rateOver = [&](Engine& engine, Generations count) {
        engine.seed(Race::soup, grid.size);
        engine.finish();
        const Stopwatch watch;
        engine.step(count);
        return static_cast<double>(grid.size.area() * count.count) / watch.elapsed().count();
    };
    const auto sleeping = factory.make(kind, grid, {});
    const auto awake = factory.make(kind, grid, {});
    dynamic_cast<DenseEngine&>(*awake).keepAwake();
    // The best of each, by when a GPU has found its kernel.
    constexpr Generations youth{1000};
    double fresh = 0;
    double keptAwake = 0;
    for (int turn = 0; turn < 5; ++turn) {
        fresh = std::max(fresh, rateOver(*sleeping, youth));
        keptAwake = std::max(keptAwake, rateOver(*awake, youth));
    }
    return {{"engine", factory.nameOf(kind)},
            {"side", grid.size.width},
            {"generations", life.count},
            {"kept_awake", keptAwake},
            {"fresh", fresh},
            {"whole_life", rateOver(*sleeping, life)}};
}

Json ageSoups(Race& race, EngineFactory& factory, bool quick) {
    Json rows = Json::array();
    const auto add = [&](EngineKind kind, Coordinate side) {
        const Grid grid{Topology::torus, quick ? Size{256, 256} : Size{side, side}};
        rows.push_back(ageSoup(factory, kind, grid, {quick ? 2000U : 30'000U}));
    };
    add(EngineKind::cpu, 16384);
    add(EngineKind::cpu, 7001);
    for (const EngineKind kind : {EngineKind::fragment, EngineKind::compute})
        race.enter([&] { add(kind, factory.context()->device().software() ? 8192 : 32768); });
    return rows;
}

/// The same cells on a torus and on the infinite plane, for too few generations to tell the two apart.
Json compareRepresentations(EngineFactory& factory, bool quick) {
    constexpr Generations generations{1024};
    const Coordinate side = quick ? 1024 : 8192;
    std::vector<std::pair<std::string, Pattern>> scenes{
        {"a glider", *builtInPattern("glider").cells.expanded()},
        {"a Gosper gun", *builtInPattern("gosper-gun").cells.expanded()}};
    for (const Coordinate patch : {side / 32, side / 8, side / 4, side / 2, side})
        scenes.emplace_back(fmt::format("a {0}x{0} soup", patch),
                            Race::soup.fill(Rect::centred({patch, patch})));
    Json rows = Json::array();
    for (const auto& [name, cells] : scenes) {
        Json row{{"scene", name}, {"dense_side", side}, {"generations", generations.count}};
        for (const auto& [key, grid] :
             {std::pair<std::string, Grid>{"dense", {Topology::torus, {side, side}}}, {"sparse", {}}}) {
            const auto engine = factory.make(grid.finite() ? EngineKind::cpu : EngineKind::sparse, grid, {});
            engine->paint(cells, Ink::live);
            const Stopwatch watch;
            engine->step(generations);
            row[key + "_seconds"] = watch.elapsed().count();
            row[key + "_bytes"] = engine->memory().count;
        }
        rows.push_back(row);
    }
    return rows;
}

/// In Markdown, ready for the docs.
std::string tablesOf(const Json& report) {
    const auto number = [](const Json& row, const char* key) { return row.at(key).get<double>(); };
    const auto ifAny = [&](const Json& row, const char* key, int decimals) {
        return row.contains(key) ? fmt::format("{:.{}f}", number(row, key), decimals) : "";
    };
    std::string text =
        fmt::format("GL: {}\n{}\n\n", report.value("renderer", "none"), report.value("processor", ""));
    text +=
        "| engine | variant | torus | cell updates a second | x textbook | cells "
        "|\n| --- | --- | --- | --: | --: | --- |\n";
    for (const Json& row : report["rates"])
        text += fmt::format("| {} | {} | {}x{} | {} | {} | {} |\n", row.value("engine", ""),
                            row.value("variant", ""), number(row, "width"), number(row, "height"),
                            abbreviated(number(row, "cell_updates_per_second")),
                            ifAny(row, "times_textbook", 0), row["correct"] ? "right" : "WRONG");
    text += fmt::format(
        "\n| engine | torus | kept awake | fresh | {} generations | x fresh |\n| --- | --- | --: | --: | --: "
        "| --: |\n",
        number(report["ageing"][0], "generations"));
    for (const Json& row : report["ageing"])
        text += fmt::format("| {0} | {1}x{1} | {2} | {3} | {4} | {5:.1f} |\n", row.value("engine", ""),
                            number(row, "side"), abbreviated(number(row, "kept_awake")),
                            abbreviated(number(row, "fresh")), abbreviated(number(row, "whole_life")),
                            number(row, "whole_life") / number(row, "fresh"));

    const Json& scenes = report["dense_and_sparse"];
    text += fmt::format(
        "\n| {0} generations of | cpu, {1}x{1} | its memory | sparse | its memory |\n| --- | --: | --: | --: "
        "| --: |\n",
        number(scenes[0], "generations"), number(scenes[0], "dense_side"));
    for (const Json& row : scenes)
        text += fmt::format("| {} | {:.2f} ms | {}B | {:.2f} ms | {}B |\n", row.value("scene", ""),
                            1000 * number(row, "dense_seconds"), abbreviated(number(row, "dense_bytes")),
                            1000 * number(row, "sparse_seconds"), abbreviated(number(row, "sparse_bytes")));
    return text;
}

}  // namespace

ExitStatus benchCommand(const Options& options) {
    EngineFactory factory(options.engines);
    Json report{{"renderer", "none"}, {"processor", describeProcessor(options.engines.threads.count)}};
    Race race(factory);
    race.enter([&] {
        report["renderer"] = factory.context()->device().renderer;
        enterGpu(race, factory, options.quick);
    });
    race.enter([&] { enterCpu(race, factory, options.quick); });
    report["rates"] = race.finish(options.quick ? 1 : 7);
    report["ageing"] = ageSoups(race, factory, options.quick);
    report["dense_and_sparse"] = compareRepresentations(factory, options.quick);
    options.json ? printJson(report) : printResult(tablesOf(report));
    const bool allCorrect = std::all_of(report["rates"].begin(), report["rates"].end(),
                                        [](const Json& row) { return row["correct"].get<bool>(); });
    return allCorrect ? ExitStatus::success : ExitStatus::failure;
}

}  // namespace lifescope
