#include <thread>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "cli/textbook.hpp"
#include "core/transform.hpp"
#include "engines/gpu/fragment_kernel.hpp"
#include "engines/gpu/gpu_engine.hpp"
#include "engines/gpu/kernel_lineup.hpp"
#include "engines/simd/instruction_set.hpp"
#include "formats/library.hpp"

namespace lifescope {
namespace {

const Soup soup{1};

/// One row of the table of rates.
struct Contender {
    std::string engine;
    std::string variant;
    Size size;
    std::function<void(Generations)> step;
    bool correct = false;
    Generations turn{1};
    std::vector<double> rates;

    double timeTurn() {
        const Stopwatch watch;
        step(turn);
        const double seconds = watch.elapsed().count();
        rates.push_back(static_cast<double>(size.area()) * static_cast<double>(turn.count) / seconds);
        return seconds;
    }
};

/// Engines on soups. They take turns, so that a machine whose speed drifts treats them all alike.
class Race {
public:
    explicit Race(EngineFactory& factory) : factory_(factory) {}

    /// A contender that cannot run here is left out, with the reason.
    void enter(const std::function<void()>& setUp) {
        try {
            setUp();
        } catch (const Refusal& refusal) {
            printMessage(fmt::format("left out: {}", refusal.what()));
        }
    }

    void addTextbook(Size size) {
        const Grid grid{Topology::torus, size};
        const auto textbook =
            std::make_shared<Textbook>(factory_.context(), soup.fill(grid.bounds()), grid.bounds());
        textbook->step({2});
        contenders_.push_back({"textbook", "a cell a texel", size,
                               [textbook](Generations count) { textbook->step(count); },
                               textbook->population() == expected(grid, {}, {2})});
    }

    Contender& add(const std::shared_ptr<Engine>& engine, std::string variant = "") {
        // Not a multiple of any pass, so that the check takes in a short one too.
        constexpr Generations checked{37};
        engine->seed(soup, engine->grid().size);
        engine->step(checked);
        const bool correct = engine->population() == expected(engine->grid(), engine->rule(), checked);
        return contenders_.emplace_back(Contender{std::string(factory_.nameOf(engine->kind())),
                                                  std::move(variant),
                                                  engine->grid().size,
                                                  [engine](Generations count) { engine->step(count); },
                                                  correct,
                                                  {32}});
    }

    void addOneAtATime(const std::shared_ptr<Engine>& engine) {
        Contender& contender = add(engine, "one generation a pass");
        contender.step = [engine](Generations count) {
            for (; count.count != 0; --count.count) engine->step({1});
        };
        contender.turn = {1};
    }

    Json finish(int rounds) {
        for (Contender& contender : contenders_) {
            while (contender.timeTurn() < 0.05) contender.turn.count *= 2;
            contender.rates.clear();
        }
        ProgressLine progress;
        for (int round = 0; round < rounds; ++round) {
            progress.show("timing", static_cast<double>(round) / rounds);
            for (Contender& contender : contenders_) {
                // The last contender has left the caches cold and this one's threads asleep.
                contender.step(contender.turn);
                contender.timeTurn();
            }
        }
        Json rows = Json::array();
        for (Contender& contender : contenders_) {
            std::ranges::sort(contender.rates);
            Json row{{"engine", contender.engine},
                     {"variant", contender.variant},
                     {"width", contender.size.width},
                     {"height", contender.size.height},
                     {"cell_updates_per_second", contender.rates[rounds / 2]},
                     {"correct", contender.correct}};
            if (contenders_.front().engine == "textbook")
                row["times_textbook"] = contender.rates[rounds / 2] / contenders_.front().rates[rounds / 2];
            rows.push_back(row);
        }
        contenders_.clear();
        return rows;
    }

private:
    /// By the CPU engine at its plainest, which the tests hold to the reference stepper.
    Population expected(const Grid& grid, const Rule& rule, Generations count) {
        const auto judge = factory_.make(EngineKind::cpu, grid, rule);
        judge->seed(soup, grid.size);
        for (; count.count != 0; --count.count) judge->step({1});
        return judge->population();
    }

    EngineFactory& factory_;
    std::vector<Contender> contenders_;
};

void enterGpu(Race& race, EngineFactory& factory, bool quick) {
    const auto context = factory.context();
    const gl::Device& device = context->device();
    // A real GPU needs a larger grid to keep it busy.
    const Coordinate side = quick ? 1024 : device.software() ? 8192 : 32768;
    const Grid grid{Topology::torus, {side, side}};
    race.addTextbook(quick ? grid.size : Size{4096, 4096});
    const auto engine = [&](const KernelRecipe& recipe, Size size) {
        return std::make_shared<GpuEngine>(Grid{Topology::torus, size}, Rule{}, context,
                                           onlyKernel(recipe.compile(Topology::torus, {})));
    };
    const GateSet gates = gateSetOf(device.vendor);
    const KernelRecipe fragment = fragmentKernel(gates, fragmentDepthFor(device, {}));
    race.add(engine(fragment, grid.size));
    race.addOneAtATime(engine(fragment, grid.size));
    race.add(engine(fragment, {side - 1, side + 1}));
    for (const ComputeShape& shape : computeShapesFor(device, {})) {
        const KernelRecipe recipe = computeKernel(gates, shape);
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
    const auto engine = [&](Size size, const Rule& rule = {}) {
        return factory.make(EngineKind::cpu, {Topology::torus, size}, rule);
    };
    race.add(engine({4096, 4096}));
    for (const Rule& rule : {Rule::of("36", "23"), Rule::of("3678", "34678")})
        race.add(engine({4096, 4096}, rule), rule.text());
    if (quick) return;
    for (const Size size : {Size{256, 256}, {5000, 3000}, {16384, 16384}, {16383, 16385}})
        race.add(engine(size));
    race.addOneAtATime(engine({16384, 16384}));
    race.add(engine({65536, 65536}));
}

/// The same cells on a torus and on the infinite plane, for too few generations to tell the two apart.
Json compareRepresentations(EngineFactory& factory, bool quick) {
    constexpr Generations generations{1024};
    const Coordinate side = quick ? 1024 : 8192;
    std::vector<std::pair<std::string, Pattern>> scenes{{"a glider", builtInPattern("glider").cells},
                                                        {"a Gosper gun", builtInPattern("gosper-gun").cells}};
    for (const Coordinate patch : {side / 32, side / 8, side / 4, side / 2, side})
        scenes.emplace_back(fmt::format("a {0}x{0} soup", patch), soup.fill(Rect::centred({patch, patch})));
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
    report["dense_and_sparse"] = compareRepresentations(factory, options.quick);
    options.json ? printJson(report) : printResult(tablesOf(report));
    const bool allCorrect = std::all_of(report["rates"].begin(), report["rates"].end(),
                                        [](const Json& row) { return row["correct"].get<bool>(); });
    return allCorrect ? ExitStatus::success : ExitStatus::failure;
}

}  // namespace lifescope
