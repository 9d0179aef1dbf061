// `lifescope bench --operations`: how long each thing that a user does takes, on each engine.

#include <unistd.h>

#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "gl/context.hpp"
#include "window/painter.hpp"

namespace lifescope {
namespace {

constexpr Size screen{1920, 1080};

/// Drives a viewer and a painter as the window does, but off screen.
class Rehearsal {
public:
    Rehearsal(EngineFactory& factory, EngineKind kind, const Setup& setup)
        : viewer_(std::bind_front(&EngineFactory::make, &factory), worldFrom(Soup{1}, setup),
                  {.engine = kind, .paused = true, .fit = true}, screen) {
        drawFrame();
    }

    void measure(Json& row, const std::filesystem::path& scratch) {
        const auto time = [&](const char* name, const std::function<void()>& work) {
            const Stopwatch watch;
            work();
            finishJobs();
            viewer_.session().engine().finish();
            row[name] = watch.elapsed().count();
        };
        // Once beforehand, for whatever has a shader to compile or memory to touch.
        const auto timeAgain = [&](const char* name, const std::function<void()>& work) {
            time(name, work);
            time(name, work);
        };
        Session& session = viewer_.session();
        timeAgain("reseed", [&] { viewer_.reseed(2); });
        timeAgain("step", [&] { session.stepForward(); });
        timeAgain("count", [&] { std::ignore = session.engine().population(); });
        timeAgain("frame", [&] { drawFrame(); });
        time("stroke", [&] { session.paint(line({-100, -50}, {100, 50}), Ink::live); });
        time("undo", [&] { session.undo(); });
        session.seek({20});
        finishJobs();
        time("rewind", [&] { session.stepBack(); });
        time("picture", [&] {
            drawFrame();
            writePng(scratch, painter_.picture({}));
        });
        time("save", [&] { session.save(scratch, [] {}); });
        time("load", [&] { session.open(scratch); });
    }

private:
    void finishJobs() {
        while (!viewer_.session().jobs().idle()) viewer_.session().jobs().work(Seconds{1});
    }

    void drawFrame() {
        ++revision_.cells;
        painter_.look({viewer_.session().engine(), viewer_.session().generation(), revision_},
                      viewer_.camera());
        painter_.drawOffscreen({});
        gl::finish();
    }

    Viewer viewer_;
    Painter painter_;
    Session::Revision revision_;
};

struct ScratchFile {
    std::filesystem::path path =
        std::filesystem::temp_directory_path() / fmt::format("lifescope-bench-{}.rle", freshSeed());

    ScratchFile() = default;
    ScratchFile(const ScratchFile&) = delete;
    ScratchFile& operator=(const ScratchFile&) = delete;
    ~ScratchFile() { unlink(path.c_str()); }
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
                                     {Size{7001, 2999}, Topology::bounded, Rule::of("357", "1358")},
                                     {Size{40960, 40960}}});
    Json rows = Json::array();
    for (Setup setup : setups) {
        for (const EngineKind kind :
             {EngineKind::cpu, EngineKind::fragment, EngineKind::compute, EngineKind::sparse}) {
            if (kind == EngineKind::sparse) setup.topology = Topology::infinite;
            Json row{{"soup", fmt::format("{}x{} {}", setup.size->width, setup.size->height,
                                          setup.rule.value_or(Rule{}).text())},
                     {"engine", nameIn(engineNames, kind)}};
            try {
                const Stopwatch watch;
                Rehearsal rehearsal(factory, kind, setup);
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
