#include "cli/options.hpp"

#include <CLI/CLI.hpp>

#include "cli/reconcile.hpp"
#include "formats/grid_text.hpp"
#include "formats/library.hpp"
#include "platform/desktop_settings.hpp"
#include "platform/streams.hpp"

namespace lifescope {
namespace {

constexpr const char* examples = R"(Examples:
  lifescope                                        a window on a world of continents
  lifescope --tour --fullscreen                    a show that runs by itself
  lifescope --size 32768 --soup continents --fit   a billion cells at once
  lifescope --rule "Star Wars" --soup continents   one of over a hundred named rules
  lifescope --pattern gosper-gun                   a classic, on the infinite plane
  lifescope run in.rle --generations 1000 -o out.rle
  lifescope run in.lif --generations 0 -o out.mc.gz
  lifescope run --pattern acorn --generations 5206 --every 10 --record acorn.mp4
  lifescope run --pattern r-pentomino --until-settled --census
  lifescope identify ship.rle
  lifescope term --ascii --size 39x24 --pattern glider
`lifescope COMMAND --help` lists a command's options.)";

using Path = std::filesystem::path;

template <class Number>
Number numberIn(std::string_view text, Number least, Number most) {
    if constexpr (std::is_integral_v<Number>) return static_cast<Number>(parseCount(text, least, most));
    const auto number = parseNumber<Number>(text);
    if (!number || !(least <= *number && *number <= most))
        throw Refusal("{} is not a number from {} to {}", excerpt(text), least, most);
    return *number;
}

BigInteger countFrom(int least, std::string_view text) {
    BigInteger count = parseCount(text);
    if (count < least) throw Refusal("it must be at least {}", least);
    return count;
}

std::string namesOf(const auto& table) {
    std::string names;
    for (const auto& row : table) names.append(names.empty() ? "" : "|").append(row.name);
    return names;
}

auto oneOf(const auto& table, std::string_view text) {
    for (const auto& row : table)
        if (folded(row.name) == folded(text)) return row.value;
    throw Refusal("{} is not one of {}", excerpt(text), namesOf(table));
}

Size screenSize(std::string_view text) {
    constexpr Size largest{8192, 8192};
    const Size size = parseSize(text);
    if (!largest.holds(size))
        throw Refusal("{} is past the limit of {}x{}", excerpt(text), largest.width, largest.height);
    return size;
}

Bytes memorySize(std::string text) {
    try {
        CLI::AsSizeValue(false)(text);
    } catch (const CLI::ValidationError&) {
        text.clear();
    }
    const Bytes bytes{parseNumber<std::uint64_t>(text).value_or(0)};
    if (bytes < Bytes::mebibytes(1)) throw Refusal("it takes a size of at least 1M, such as 512M or 4G");
    return bytes;
}

Path pathEndingIn(std::string_view text, bool known, std::string_view endings) {
    if (!known) throw Refusal("the name {} must end in {}", excerpt(text), endings);
    return text;
}

Camera::View viewIn(std::string_view text) {
    if (std::ranges::count(text, ',') != 2)
        throw Refusal("{} is not X,Y,PIXELS, such as 100,-50,4", excerpt(text));
    const BigPoint cell{parseSignedCount(takeUntil(text, ",")), parseSignedCount(takeUntil(text, ","))};
    return {Place::centreOf(BigRect::at(cell, {1, 1})),
            Zoom::of(numberIn(text, 1e-290, Camera::closest.pixelsPerCell()))};
}

/// Declares the options of each command.
class Grammar {
public:
    Grammar(Options& options, LooseEnds& ends) : options_(options), ends_(ends) {}

    void addPattern(CLI::App& app) {
        auto* file = add(app, "FILE", "", "A pattern file, or - for standard input", [this](Text text) {
            options_.file = text;
            options_.viewer.simulation.file = text;
        });
        add(app, "--pattern", "NAME", "A built-in pattern (glider, gosper-gun, acorn, ...) or an apgcode",
            [this](Text text) {
                builtInPattern(text);
                options_.pattern = text;
            })
            ->excludes(file);
        add(app, "--rule", "B3/S23",
            "Such as B2-a/S12, 345/2/4, LifeHistory, \"Star Wars\" or B3/S23:K64*,48; overrides the file's",
            [this](Text text) { ends_.rule = parseRule(text); });
    }

    /// With no pattern, it is a soup.
    void addWorld(CLI::App& app) {
        addPattern(app);
        add(app, "--size", "WxH", "The grid, or N for a square",
            [this](Text text) { options_.setup.size = parseSize(text); });
        add(app, "--topology", namesOf(topologyNames),
            "Default: the file's; a torus for a soup or with --size; else infinite",
            [this](Text text) { options_.setup.topology = oneOf(topologyNames, text); });
        add(app, "--seed", "N", "The soup's; default: a fresh one",
            [this](Text text) { options_.seed = numberIn<std::uint64_t>(text, 0, UINT64_MAX); });
        add(app, "--density", "P", "The soup's share of live cells, where it is thickest; default 0.5",
            [this](Text text) { options_.viewer.soup.density = numberIn(text, 0.0, 1.0); });
        add(app, "--soup", namesOf(soupKindNames) + "|FILE.png",
            "The soup's shape, or a picture's brightness; default: uniform", [this](Text text) {
                if (namesPng(text)) options_.soupPicture = text;
                options_.viewer.soup.kind = namesPng(text) ? SoupKind::picture : oneOf(soupKindNames, text);
            });
        add(app, "--symmetry", namesOf(soupSymmetryNames), "The soup's, as apgsearch names them",
            [this](Text text) { options_.viewer.soup.symmetry = oneOf(soupSymmetryNames, text); });
        add(app, "--engine", namesOf(engineTable()), "Default: auto, the fastest that works here",
            [this](Text text) { options_.viewer.simulation.engine = oneOf(engineTable(), text); });
        addThreads(app);
        add(app, "--memory", "SIZE",
            "The most that the infinite plane may take, such as 4G; default: half the machine's",
            [this](Text text) { options_.engines.memoryLimit = memorySize(text); });
        add(app, "--theme", namesOf(themes), "The colours",
            [this](Text text) { options_.window.theme = options_.viewer.look.theme = oneOf(themes, text); });
        add(app, "-o,--output", "FILE",
            "Write the final state: .rle, .cells, .lif or .mc, with or without .gz; or .png; or - for RLE on "
            "standard output",
            [this](Text text) {
                options_.output = pathEndingIn(text, namesPatternFormat(text) || namesPng(text),
                                               ".rle, .cells, .lif or .mc, with or without .gz, or .png");
            });
        addJson(app);
    }

    /// For whatever has a camera.
    void addCamera(CLI::App& app) {
        add(app, "--view", "X,Y,PIXELS", "The cell in the middle, and the pixels a cell",
            [this](Text text) { options_.viewer.framing.view = viewIn(text); });
        app.add_flag("--tiled", options_.viewer.tiled, "Repeat a torus to fill the picture");
        add(app, "--gliders", namesOf(glidersNames),
            "Whether fitting takes in escaping gliders; default: not in films",
            [this](Text text) { ends_.gliders = oneOf(glidersNames, text); });
    }

    /// For whatever has pixels. It must come after addCamera().
    void addShow(CLI::App& app) {
        add(app, "--look", namesOf(looks), "The effects", [this](Text text) {
            options_.window.effects = options_.viewer.look.effects = oneOf(looks, text);
        });
        app.add_flag("--tour", options_.window.tour,
                     "Glide down to wherever something is happening, and back")
            ->excludes("--view");
    }

    void addWatching(CLI::App& app) {
        app.add_flag("--paused", options_.viewer.paused, "Start paused");
        app.add_flag("--fit", options_.viewer.framing.fit, "Start with the whole grid in view");
        app.add_flag("--auto-reseed", options_.viewer.autoReseed,
                     "Start afresh whenever the grid has settled");
        add(app, "--step", "N", "Generations a frame; default 1",
            [this](Text text) { options_.viewer.speed.count = countFrom(1, text); });
        add(app, "--frames", "N", "Quit after so many frames", [this](Text text) {
            options_.terminal.frames = options_.window.frames = countFrom(1, text).nearest<std::uint64_t>();
        });
    }

    void addWindow(CLI::App& app) {
        add(app, "--window", "WxH", "The window's size",
            [this](Text text) { options_.window.size = screenSize(text); });
        app.add_flag("--fullscreen", options_.window.fullScreen, "Fill the display");
        add(app, "--scale", "FACTOR", "The size of text and panels; default: the desktop's scale",
            [this](Text text) { options_.window.interfaceScale = numberIn(text, 0.5F, 4.0F); });
        app.add_flag_callback(
            "--no-vsync", [this] { options_.window.vsync = false; }, "Do not wait for the display");
        add(app, "--screenshot", "FILE.png", "Save the window on quitting",
            [this](Text text) { options_.window.screenshot = pathEndingIn(text, namesPng(text), ".png"); });
    }

    void addTerminal(CLI::App& app) {
        auto* ascii = app.add_flag_callback(
            "--ascii", [this] { options_.terminal.glyphs = Glyphs::ascii; },
            "Draw a * in every second column");
        app.add_flag_callback(
               "--blocks", [this] { options_.terminal.glyphs = Glyphs::blocks; },
               "Draw half blocks instead of braille")
            ->excludes(ascii);
    }

    void addRun(CLI::App& app) {
        RunOptions& run = options_.run;
        add(app, "--generations", "N",
            "How many more generations, such as 1000, 1e6 or 2^40; 0 only converts",
            [&run](Text text) { run.generations = countFrom(0, text); });
        app.add_flag("--until-settled", run.untilSettled,
                     "Stop once the world repeats, escaping ships aside; --generations is then a cap");
        app.add_flag("--census", run.census, "Count the objects in the final state");
        auto* film =
            add(app, "--record", "FILE", "Make a film with ffmpeg: .mp4, .webm or .gif", [&run](Text text) {
                run.film = pathEndingIn(text, Film::namesFormat(text), ".mp4, .webm or .gif");
            });
        add(app, "--population-csv", "FILE",
            "Write generation and population as a table; - is standard output",
            [&run](Text text) { run.populationTable = text; });
        add(app, "--every", "N", "Generations between frames, and between rows; default 1",
            [&run](Text text) { run.every = countFrom(1, text); });
        add(app, "--fps", "N", "The film's frames a second; default 30", [&run](Text text) {
            run.frameRate = {numberIn(text, 1, 240)};
        })->needs(film);
        add(app, "--zoom-from", "PIXELS", "Start the film at so many pixels a cell, and pull back",
            [&run](Text text) { run.zoomFrom = Zoom::of(numberIn(text, 0.001, 64.0)); })
            ->needs(film)
            ->excludes("--view", "--tour");
        add(app, "--image", "WxH", "The size of a picture or film; default: fitted to the pattern",
            [&run](Text text) { run.imageSize = screenSize(text); });
    }

    void addThreads(CLI::App& app) {
        add(app, "--threads", "N", "For the cpu, sparse and hashlife engines; default: all",
            [this](Text text) { options_.engines.threads = {numberIn(text, 1, 256)}; });
    }

    void addJson(CLI::App& app) {
        app.add_flag("--json", options_.json, "Report as one JSON object on standard output");
    }

private:
    using Text = const std::string&;

    static CLI::Option* add(CLI::App& app, const std::string& name, const std::string& value,
                            const std::string& help, std::function<void(Text)> take) {
        const auto checked = [name, take = std::move(take)](Text text) {
            try {
                take(text);
            } catch (const Refusal& refusal) {
                throw CLI::ValidationError(name.substr(name.find(',') + 1), refusal.what());
            }
        };
        return app.add_option_function<std::string>(name, checked, help)->type_name(value);
    }

    Options& options_;
    LooseEnds& ends_;
};

}  // namespace

std::vector<std::pair<std::string_view, Path>> Options::outputs() const {
    std::vector<std::pair<std::string_view, Path>> named;
    for (const auto& [option, path] : {std::pair{"--output", output},
                                       {"--screenshot", window.screenshot},
                                       {"--population-csv", run.populationTable},
                                       {"--record", run.film}})
        if (path) named.emplace_back(option, *path);
    return named;
}

std::variant<Options, ExitStatus> parseOptions(std::span<char*> arguments) {
    Options options;
    options.engines.winnersFile = [] { return settingsFolder() / "kernels.txt"; };
    LooseEnds ends;
    Grammar grammar(options, ends);
    CLI::App app("Watch Conway's Game of Life on huge grids. With no command, it opens a window.",
                 "lifescope");
    app.footer(examples);
    app.set_version_flag("--version", "lifescope " LIFESCOPE_VERSION);
    app.require_subcommand(0, 1);
    grammar.addWorld(app);
    grammar.addWatching(app);
    grammar.addCamera(app);
    grammar.addShow(app);
    grammar.addWindow(app);

    const auto command = [&](const char* name, const char* help, Subcommand which) -> CLI::App& {
        return *app.add_subcommand(name, help)->footer("")->preparse_callback([&options, which](std::size_t) {
            options.command = which;
        });
    };
    CLI::App& run =
        command("run", "Step without a display; convert files; make pictures and films", Subcommand::run);
    grammar.addCamera(run);
    grammar.addShow(run);
    grammar.addRun(run);
    grammar.addWorld(run);
    CLI::App& terminal = command("term", "Watch in the terminal", Subcommand::terminal);
    grammar.addTerminal(terminal);
    grammar.addWorld(terminal);
    grammar.addWatching(terminal);
    grammar.addCamera(terminal);
    CLI::App& identify =
        command("identify", "Say what a pattern is: its kind, period, speed and name", Subcommand::identify);
    grammar.addPattern(identify);
    grammar.addJson(identify);

    CLI::App& bench =
        command("bench", "Time every engine that works here, beside a baseline", Subcommand::bench);
    bench.add_flag("--operations", options.operations,
                   "Time seeding, drawing, undoing, saving and the rest instead");
    bench.add_flag("--rules", options.rules, "Time other rules and grids beside Life instead")
        ->excludes("--operations");
    bench.add_flag("--quick", options.quick, "Smaller grids and fewer shapes");
    grammar.addThreads(bench);
    grammar.addJson(bench);
    command("rules", "Print the named rules", Subcommand::rules);
    command("controls", "Print the keys and mouse controls", Subcommand::controls);

    const auto wrongUsage = [](const std::exception& error) {
        printMessage(fmt::format("{}\nTry `lifescope --help`.", error.what()));
        return ExitStatus::wrongUsage;
    };
    try {
        app.parse(static_cast<int>(arguments.size()), arguments.data());
        if (options.command != Subcommand::window && !app.parse_order().empty())
            throw CLI::ValidationError(app.parse_order().front()->get_name(), "options go after the command");
        ends.bare = app.parse_order().empty();
        ends.soupKindGiven = app.count("--soup") != 0;
        reconcile(options, ends);
        return options;
    } catch (const CLI::Success& request) {
        app.exit(request);
        return ExitStatus::success;
    } catch (const CLI::ParseError& error) {
        return wrongUsage(error);
    } catch (const Conflict& conflict) {
        return wrongUsage(conflict);
    }
}

}  // namespace lifescope
