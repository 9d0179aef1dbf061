// `lifescope bench --operations`: how long each thing that a user does takes, on each engine.

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "core/arrangement.hpp"
#include "core/transform.hpp"
#include "formats/library.hpp"
#include "formats/rule_text.hpp"
#include "gl/context.hpp"
#include "window/painter.hpp"

namespace lifescope {
namespace {

constexpr Size fullHd{1920, 1080};

/// Drives a simulation and a painter as the window does, but off screen.
class Rehearsal {
public:
    Rehearsal(EngineFactory& factory, EngineKind kind, const World& world)
        : simulation_(factory, world, {.engine = kind}),
          camera_(world.grid, fullHd),
          look_{.effects = usualEffectsOn(factory.context()->device())} {
        camera_.jumpTo(camera_.framing(world.cells.bounds(), Rounding::evenIfClose));
        drawFrame();
    }

    void measure(Json& row, const std::filesystem::path& scratch) {
        const bool isSoup = simulation_.latest()->soup.has_value();
        const Generation start = simulation_.latest()->start;
        const auto time = [&](const char* name, const std::function<void()>& work) {
            const Stopwatch watch;
            work();
            gl::finish();
            row[name] = watch.elapsed().count();
        };
        const auto timeCommand = [&](const char* name, const Command& command) {
            time(name, [&] { carryOut(command); });
        };
        timeCommand("continents", command::Reseed{{.kind = SoupKind::continents}});
        carryOut(command::Undo{});
        // Twice, for whatever has a shader to compile or memory to touch.
        for (int round = 0; round < 2; ++round) {
            timeCommand("reseed", command::Reseed{{2}});
            if (!isSoup) carryOut(command::Undo{});
            timeCommand("step", command::StepForward{});
            time("count", [&] { awaitFrame(simulation_, {}); });
            time("frame", [&] { drawFrame(); });
        }
        timeCommand("stroke", command::Stroke{line({-100, -50}, {100, 50})});
        timeCommand("undo", command::Undo{});
        timeCommand("new rule", command::Reshape{mutated(simulation_.latest()->rule, freshSeed())});
        carryOut(command::Undo{});
        carryOut(command::Seek{start + 20});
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
    std::filesystem::path path;

    explicit ScratchFile(std::string_view extension)
        : path(std::filesystem::temp_directory_path() /
               fmt::format("lifescope-bench-{}{}", freshSeed(), extension)) {}
    ScratchFile(const ScratchFile&) = delete;
    ScratchFile& operator=(const ScratchFile&) = delete;
    ~ScratchFile() {
        std::error_code missing;
        std::filesystem::remove(path, missing);
    }
};

/// About 2^99 cells across.
World hugeTree(EngineFactory& factory) {
    World world = worldFrom(builtInPattern("breeder"));
    const auto engine = factory.make(EngineKind::hashlife, world.grid, world.rule);
    engine->apply(world.cells, Ink::live);
    world.generation = {BigInteger(1) << 100};
    while (engine->generation() < world.generation)
        engine->advance(engine->generation().until(world.generation), forever);
    world.cells = engine->gather(std::nullopt);
    return world;
}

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
    Json rows = Json::array();
    const auto rehearse = [&](const std::string& name, EngineKind kind, const World& world) {
        Json row{{"soup", name}, {"engine", factory.nameOf(kind)}};
        const auto failure = failureOf([&] {
            const ScratchFile scratch(world.cells.tree() != nullptr ? ".mc" : ".rle");
            const Stopwatch watch;
            Rehearsal rehearsal(factory, kind, world);
            row["start"] = watch.elapsed().count();
            rehearsal.measure(row, scratch.path);
        });
        failure ? printMessage("left out: " + *failure) : rows.push_back(row);
    };
    for (const Coordinate side :
         options.quick ? std::vector<Coordinate>{256} : std::vector<Coordinate>{256, 4096, 40960}) {
        for (const char* rule : {"Life", "Star Wars"}) {
            using enum EngineKind;
            for (const EngineKind kind : {cpu, fragment, compute, sparse, hashlife}) {
                const Topology topology =
                    kind == sparse || kind == hashlife ? Topology::infinite : Topology::torus;
                rehearse(fmt::format("{0}x{0} {1}", side, rule), kind,
                         worldFrom(Soup{1}, {Size{side, side}, topology, parseRule(rule).rule}));
            }
        }
    }
    rehearse("breeder at 2^100", EngineKind::hashlife, hugeTree(factory));
    if (rows.empty()) return ExitStatus::failure;
    options.json ? printJson({{"renderer", renderer}, {"operations", rows}})
                 : printResult(fmt::format("GL: {}\n{}", renderer, tableOf(rows)));
    return ExitStatus::success;
}

}  // namespace lifescope
