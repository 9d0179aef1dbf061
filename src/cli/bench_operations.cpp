// `lifescope bench --operations`: how long each thing that a user does takes, on each engine.

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "core/arrangement.hpp"
#include "core/transform.hpp"
#include "formats/rule_text.hpp"
#include "gl/context.hpp"
#include "window/painter.hpp"

namespace lifescope {
namespace {

constexpr Size screen{1920, 1080};

/// Drives a simulation and a painter as the window does, but off screen.
class Rehearsal {
public:
    Rehearsal(EngineFactory& factory, EngineKind kind, const World& world)
        : simulation_(factory, world, {.engine = kind}),
          camera_(world.grid, screen),
          look_{.effects = usualEffectsOn(factory.context()->device())} {
        camera_.jumpTo(camera_.framing(world.cells.bounds(), Rounding::evenIfClose));
        drawFrame();
    }

    void measure(Json& row, const std::filesystem::path& scratch) {
        const auto time = [&](const char* name, const std::function<void()>& work) {
            const Stopwatch watch;
            work();
            gl::finish();
            row[name] = watch.elapsed().count();
        };
        const auto timeCommand = [&](const char* name, const Command& command) {
            time(name, [&] { carryOut(command); });
        };
        // Twice, for whatever has a shader to compile or memory to touch.
        for (int round = 0; round < 2; ++round) {
            timeCommand("reseed", command::Reseed{{2}});
            timeCommand("step", command::StepForward{});
            time("count", [&] { awaitFrame(simulation_, {}); });
            time("frame", [&] { drawFrame(); });
        }
        timeCommand("stroke", command::Stroke{line({-100, -50}, {100, 50})});
        timeCommand("undo", command::Undo{});
        timeCommand("new rule", command::Reshape{mutated(simulation_.latest()->rule, freshSeed())});
        carryOut(command::Undo{});
        carryOut(command::Seek{{20}});
        timeCommand("rewind", command::StepBack{});
        awaitFrame(simulation_, {});
        time("picture", [&] {
            drawFrame();
            writePng(scratch, painter_.picture());
        });
        timeCommand("save", command::Save{scratch});
        timeCommand("load", command::Open{scratch});
    }

private:
    void carryOut(const Command& command) {
        const Ticket ticket = simulation_.post(command);
        simulation_.await(ticket, forever);
        if (ticket.outcome().status != Outcome::Status::done) throw Refusal("{}", ticket.outcome().text);
    }

    void drawFrame() {
        painter_.look(*awaitFrame(simulation_, {.views = {{ViewId::main, camera_}}}), ViewId::main, look_);
        painter_.drawOffscreen();
        gl::finish();
    }

    Simulation simulation_;
    Camera camera_;
    Look look_;
    Painter painter_;
};

struct ScratchFile {
    std::filesystem::path path =
        std::filesystem::temp_directory_path() / fmt::format("lifescope-bench-{}.rle", freshSeed());

    ScratchFile() = default;
    ScratchFile(const ScratchFile&) = delete;
    ScratchFile& operator=(const ScratchFile&) = delete;
    ~ScratchFile() {
        std::error_code missing;
        std::filesystem::remove(path, missing);
    }
};

std::string tableOf(const Json& rows) {
    std::string heading = "|";
    std::string rule = "|";
    for (const auto& column : rows.front().items()) {
        heading += fmt::format(" {} |", column.key());
        rule += column.value().is_string() ? " --- |" : " --: |";
    }
    std::string text = fmt::format("In milliseconds.\n\n{}\n{}\n", heading, rule);
    for (const Json& row : rows) {
        for (const Json& cell : row) {
            const double milliseconds = cell.is_string() ? 0 : 1000 * cell.get<double>();
            text += cell.is_string() ? fmt::format("| {} ", cell.get<std::string>())
                                     : fmt::format("| {:.{}f} ", milliseconds, milliseconds < 10 ? 1 : 0);
        }
        text += "|\n";
    }
    return text;
}

}  // namespace

ExitStatus benchOperationsCommand(const Options& options) {
    EngineFactory factory(options.engines);
    const std::string renderer = factory.context()->device().renderer;
    const ScratchFile scratch;
    std::vector<Setup> setups{{Size{256, 256}}};
    if (!options.quick)
        setups.insert(setups.end(), {{Size{4096, 4096}},
                                     {Size{7001, 2999}, Topology::bounded, parseRule("Star Wars").rule},
                                     {Size{40960, 40960}}});
    Json rows = Json::array();
    for (Setup setup : setups) {
        for (const EngineKind kind : {EngineKind::cpu, EngineKind::fragment, EngineKind::compute,
                                      EngineKind::sparse, EngineKind::hashlife}) {
            if (kind == EngineKind::sparse) setup.topology = Topology::infinite;
            Json row{{"soup", fmt::format("{}x{} {}", setup.size->width, setup.size->height,
                                          setup.rule.value_or(Rule{}).text())},
                     {"engine", factory.nameOf(kind)}};
            try {
                const Stopwatch watch;
                Rehearsal rehearsal(factory, kind, worldFrom(Soup{1}, setup));
                row["start"] = watch.elapsed().count();
                rehearsal.measure(row, scratch.path);
                rows.push_back(row);
            } catch (const Refusal& refusal) {
                printMessage(fmt::format("left out: {}", refusal.what()));
            }
        }
    }
    if (rows.empty()) return ExitStatus::failure;
    options.json ? printJson({{"renderer", renderer}, {"operations", rows}})
                 : printResult(fmt::format("GL: {}\n{}", renderer, tableOf(rows)));
    return ExitStatus::success;
}

}  // namespace lifescope
