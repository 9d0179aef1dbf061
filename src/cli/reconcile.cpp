#include "cli/reconcile.hpp"

#include "platform/destination.hpp"
#include "platform/streams.hpp"

namespace lifescope {
namespace {

void reconcileWorld(Options& options, const LooseEnds& ends) {
    Setup& setup = options.setup;
    if (ends.rule) setup.rule = ends.rule->rule;
    if (const auto grid = ends.rule ? ends.rule->grid : std::nullopt) {
        if (setup.topology.value_or(grid->topology) != grid->topology ||
            setup.size.value_or(grid->size) != grid->size)
            throw Conflict("--rule", "its grid contradicts --size or --topology");
        setup.topology = grid->topology;
        setup.shift = grid->shift;
        if (*grid != Grid{}) setup.size = grid->size;
    }

    Soup& soup = options.viewer.soup;
    if (options.file || options.pattern) {
        if (options.seed || soup.shaped())
            throw Conflict(options.seed                     ? "--seed"
                           : soup.kind != SoupKind::uniform ? "--soup"
                                                            : "--symmetry",
                           "it is for a soup, not for a file or --pattern");
        if (setup.size && setup.topology == Topology::infinite)
            throw Conflict("--size", "the infinite plane has none");
        return;
    }
    if (options.command == Subcommand::identify) throw Conflict("identify", "FILE or --pattern is required");

    // These engines run no finite grid, so naming one is asking for the plane.
    const EngineKind engine = options.viewer.simulation.engine;
    if ((engine == EngineKind::sparse || engine == EngineKind::hashlife) && !setup.topology)
        setup.topology = Topology::infinite;

    // Any command line that release 1.0 took, but for the empty one, still gets its soup and its size.
    const bool forShow = ends.bare || options.window.tour || options.window.fullScreen || soup.shaped();
    options.fitsDisplay = options.command == Subcommand::window && forShow && !options.seed && !setup.size &&
                          setup.topology != Topology::infinite && !options.soupPicture;
    if (options.fitsDisplay && !ends.soupKindGiven) soup.kind = SoupKind::continents;
}

void reconcileShow(Options& options, const LooseEnds& ends) {
    const auto& film = options.run.film;
    if (options.command == Subcommand::terminal && options.outputIsPicture())
        throw Conflict("--output", "for a picture, use `lifescope run`");
    if (options.run.imageSize && !film && !options.outputIsPicture())
        throw Conflict("--image", "it needs --record or -o FILE.png");
    if (options.command == Subcommand::run && options.window.tour && !film)
        throw Conflict("--tour", "it needs --record");
    if (const auto failure =
            failureOf([&] { Film::requirePlayable(film.value_or(""), options.run.frameRate); }))
        throw Conflict("--fps", *failure);

    if (options.command == Subcommand::window && options.outputIsPicture())
        options.window.picture = options.output;
    options.viewer.gliders = ends.gliders.value_or(film ? Gliders::ignored : Gliders::framed);
    if (ends.rule) options.viewer.tourPlan = Tour::Plan::newSoups;
}

void refuseClashes(const Options& options) {
    std::vector<std::pair<std::string_view, Destination>> taken;
    if (options.json || options.run.census) taken.emplace_back(options.json ? "--json" : "--census", "-");
    if (options.command == Subcommand::terminal && !options.json)
        taken.emplace_back("the terminal's picture", "-");
    for (const auto& [option, path] : options.outputs()) {
        const Destination destination(path);
        const std::string name = excerpt(path.string());
        for (const auto& [owner, other] : taken)
            if (destination.clashesWith(other))
                throw Conflict(option, fmt::format("{} is also where {} goes", name, owner));
        taken.emplace_back(option, destination);
        std::error_code missing;
        if (options.soupPicture && std::filesystem::equivalent(*options.soupPicture, path, missing))
            throw Conflict(option, name + " is the soup's picture");
        // A pattern may take the place of the one that it grew from. Nothing else may.
        if (!options.file || (option == "--output" && !options.outputIsPicture())) continue;
        if (!destination.descriptor && std::filesystem::equivalent(sourceOf(*options.file), path, missing))
            throw Conflict(option, name + " is the input");
    }
}

}  // namespace

void reconcile(Options& options, const LooseEnds& ends) {
    if (options.command == Subcommand::run && !options.run.generations && !options.run.untilSettled)
        throw Conflict("run", "--generations or --until-settled is required");
    reconcileWorld(options, ends);
    reconcileShow(options, ends);
    refuseClashes(options);
}

}  // namespace lifescope
