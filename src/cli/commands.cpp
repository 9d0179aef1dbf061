// The commands that only hand over to a front end.

#include "cli/commands.hpp"

#include "cli/console.hpp"
#include "formats/library.hpp"
#include "formats/presets.hpp"

namespace lifescope {
namespace {

/// Writes the output file, and returns the report.
Json conclude(const Options& options, Viewer& viewer) {
    if (options.output && !options.outputIsPicture()) {
        viewer.commands().post(command::Save{*options.output});
        if (const auto refusals = viewer.commands().finish(); !refusals.empty())
            throw Refusal("{}", refusals.back());
    }
    if (!viewer.frame().examined) throw Refusal("the world could not be restored");
    BigRect bounds;
    if (options.json)
        viewer.commands().post(command::Measure{}, [&](const Outcome& outcome) { bounds = outcome.bounds; });
    while (!viewer.commands().empty()) viewer.refresh(Seconds{0.1});
    return reportOn(viewer.frame(), bounds);
}

World worldAskedFor(const Options& options, std::optional<Size> soupSize) {
    if (options.pattern) return worldFrom(builtInPattern(*options.pattern), options.setup);
    if (options.file) {
        ProgressLine line;
        const Progress progress({},
                                [&](const Activity& activity) { line.show("reading", activity.fraction); });
        const FileRule rule = options.setup.rule ? FileRule::overridden : FileRule::needed;
        return worldFrom(readPatternFile(*options.file, progress, rule), options.setup);
    }
    Setup setup = options.setup;
    Soup soup = options.viewer.soup;
    soup.seed = options.seed ? *options.seed : freshSeed();
    if (options.soupPicture) soup.picture = readShades(*options.soupPicture);
    if (!setup.size && soupSize) {
        const Coordinate side = std::min(soupSize->width, soupSize->height);
        setup.size =
            needsSquare(soup.symmetry) || setup.topology == Topology::sphere ? Size{side, side} : *soupSize;
    }
    return worldFrom(soup, setup);
}

}  // namespace

World worldFor(const Options& options, std::optional<Size> soupSize) {
    for (const auto& output : options.outputs()) requireWritable(output.second);
    World world = worldAskedFor(options, soupSize);
    if (options.output) requireFormatFor(world.rule, *options.output);
    return world;
}

ExitStatus windowCommand(const Options& options) {
    // A file is read, or refused, before a window is opened.
    std::optional<World> world;
    if (!options.fitsDisplay) world = worldFor(options);
    runWindow(
        [&](Size size) { return world ? *std::exchange(world, std::nullopt) : worldFor(options, size); },
        options.viewer, options.window, options.engines,
        [&](Viewer& viewer, const FrameTimes& times) {
            Json report = conclude(options, viewer);
            report.update({{"fps", times.perSecond},
                           {"frame_ms_p50", 1000 * times.median.count()},
                           {"frame_ms_p99", 1000 * times.percentile99.count()},
                           {"frame_ms_max", 1000 * times.longest.count()}});
            if (options.json) printJson(report);
        });
    return ExitStatus::success;
}

ExitStatus terminalCommand(const Options& options) {
    EngineFactory factory(options.engines);
    runTerminal([&](Size dots) { return worldFor(options, dots); }, factory, options.viewer, options.terminal,
                [&](Viewer& viewer) {
                    const Json report = conclude(options, viewer);
                    if (options.json) printJson(report);
                });
    return ExitStatus::success;
}

ExitStatus rulesCommand() {
    std::string table = "| name | rule | what it does |\n| --- | --- | --- |\n";
    for (const Preset& preset : presets())
        table += fmt::format("| {} | `{}` | {} |\n", preset.name, preset.text, preset.about);
    printResult(table);
    return ExitStatus::success;
}

ExitStatus controlsCommand() {
    std::string table = "| | input | action | in a terminal |\n| --- | --- | --- | --- |\n";
    std::string_view group;
    for (const Control& control : controls())
        table += fmt::format(
            "| {} | {} | {} | {} |\n",
            std::exchange(group, control.group) == control.group ? "" : control.group,
            control.action ? fmt::format("`{}`", control.inputText("` or `")) : control.inputText(),
            control.effect, control.where == Control::Where::everywhere ? "yes" : "no");
    printResult(table);
    return ExitStatus::success;
}

}  // namespace lifescope
