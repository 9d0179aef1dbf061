#include "simulation/command_runner.hpp"

#include <bit>

#include "core/cell_algebra.hpp"
#include "core/do_all.hpp"
#include "core/transform.hpp"
#include "formats/picture.hpp"
#include "formats/setup.hpp"
#include "simulation/kept_drawings.hpp"
#include "simulation/population_table.hpp"

namespace lifescope {

using namespace command;

Outcome CommandRunner::run(const Command& command, const Progress& progress) {
    progress_ = progress;
    const auto part = std::visit(
        [](const auto& each) -> std::optional<Part> {
            if constexpr (requires { each.part; }) return each.part;
            return std::nullopt;
        },
        command);
    if (part != Part::further) undoStepIsOpen_ = false;
    const auto failure = failureOf([&] {
        progress.report(0);
        std::visit([this](const auto& each) { perform(each); }, command);
    });
    if (failure) {
        outcome_.status = progress.cancelled() ? Outcome::Status::cancelled : Outcome::Status::refused;
        outcome_.text = *failure;
    }
    undoStepIsOpen_ &= part.has_value();
    outcome_.generation = world_.generation();
    world_.history().keepToBudget();
    keeper_.keep(world_.timeline().now());
    return std::exchange(outcome_, {});
}

void CommandRunner::travel(const Moment& goal, const std::function<void(const Moment&)>& arrived) {
    const Moment left = world_.timeline().now();
    world_.leapToward(goal, progress_);
    arrived(left);
    // Running on may take any time.
    keeper_.keep(world_.timeline().now());
    world_.runTo(goal.generation, {world_.generation(), goal.generation}, progress_);
}

void CommandRunner::enter(const Moment& goal) {
    travel(goal, [&](const Moment& left) { world_.history().undoList.remember(left); });
}

void CommandRunner::arriveIn(World world, const std::filesystem::path& file) {
    const Moment goal = world_.timeline().begin(std::move(world));
    *goal.last->file = FileInHand::at(file, goal.last);
    enter(goal);
    world_.countArrival();
}

void CommandRunner::perform(const Open& open) {
    World world;
    const Rule rule = world_.rule();
    progress_.labelled("Opening").inBackground([&](const Progress& progress) {
        world =
            namesPng(open.path)
                ? worldFrom(
                      Soup{.seed = freshSeed(), .kind = SoupKind::picture, .picture = readShades(open.path)},
                      {.rule = rule})
                : worldFrom(readPatternFile(open.path, progress));
    });
    progress_.labelled("Opening").report(1);
    arriveIn(std::move(world), open.as == Open::As::itself && !namesPng(open.path) ? open.path : "");
}

void CommandRunner::perform(const OpenClipboard& open) {
    World world;
    progress_.labelled("Opening").inBackground(
        [&](const Progress&) { world = worldFrom(readPatternText(open.text, "the clipboard")); });
    progress_.labelled("Opening").report(1);
    arriveIn(std::move(world));
}

void CommandRunner::perform(const Begin& begin) {
    requireRunnable(begin.world.rule, begin.world.grid);
    arriveIn(begin.world);
}

void CommandRunner::perform(const Restore& restore) {
    Drawing drawing;
    progress_.labelled("Opening").inBackground(
        [&](const Progress& progress) { drawing = readKeptDrawing(restore.path, progress); });
    const Moment goal = world_.timeline().resume(std::move(drawing));
    travel(goal, [&](const Moment& left) {
        world_.history().undoList.remember(left);
        keeper_.adopt(goal, restore.path);
    });
    world_.countArrival();
}

void CommandRunner::perform(const Reseed& reseed) {
    if (reseed.checkpoints == Reseed::Checkpoints::dropped) world_.history().dropPresentCheckpoints();
    constexpr Size defaultPatch{512, 512};
    const Grid grid = reseed.grid.value_or(world_.grid());
    const SoupPatch* old = world_.timeline().origin().cells.soup();
    const Size patch = old != nullptr && world_.grid() == Grid{} ? old->size : defaultPatch;
    enter(world_.timeline().begin(worldFrom(reseed.soup, {grid != Grid{} ? grid.size : patch, grid.topology,
                                                          reseed.rule.value_or(world_.rule()), grid.shift})));
}

void CommandRunner::perform(const Clear& /*clear*/) {
    enter(world_.timeline().begin({world_.grid(), world_.rule()}));
}

void CommandRunner::perform(const Reshape& reshape) {
    const Rule rule = reshape.rule.value_or(world_.rule());
    Grid grid = world_.grid();
    if (reshape.topology) grid = {*reshape.topology, grid.size, reshape.shift};
    grid.size = grid.topology == Topology::infinite ? Size{} : reshape.size.value_or(grid.size);
    const bool needsSize = reshape.topology && !reshape.size && grid.topology != Topology::infinite;
    if (rule == world_.rule() && grid == world_.grid() && (!needsSize || grid.finite())) return;

    World world = world_.snapshot(progress_);
    if (needsSize) {
        const BigRect bounds = world.cells.bounds();
        grid.size = grid.sizeOr(static_cast<Coordinate>(std::bit_ceil(static_cast<std::uint64_t>(
            std::clamp<Coordinate>(narrowed(2 * std::max(bounds.width(), bounds.height())), 512, 16384)))));
        const Coordinate longer = std::max(grid.size.width, grid.size.height);
        if (grid.topology == Topology::sphere) grid.size = {longer, longer};
    }
    requireRunnable(rule, grid);
    progress_.labelled("Moving the cells").inBackground([&](const Progress&) {
        world.cells = converted(world.cells, world.rule, rule);
        world.cells = placedOn(grid, world.cells);
    });
    world.grid = grid;
    world.rule = rule;
    enter(world_.timeline().derive(std::move(world)));
}

void CommandRunner::perform(const Undo& /*undo*/) {
    UndoList& list = world_.history().undoList;
    if (list.undoGoal() == nullptr) throw Refusal("there is nothing to undo");
    const Moment goal = *list.undoGoal();
    travel(goal, [&](const Moment& left) {
        list.undone(left);
        if (left.drawing != goal.drawing) keeper_.takeBack(left.drawing);
    });
}

void CommandRunner::perform(const Redo& /*redo*/) {
    UndoList& list = world_.history().undoList;
    if (list.redoGoal() == nullptr) throw Refusal("there is nothing to redo");
    travel(Moment(*list.redoGoal()), [&](const Moment& left) { list.redone(left); });
}

void CommandRunner::perform(const Restart& /*restart*/) {
    const Moment goal = world_.timeline().start();
    travel(goal, [&](const Moment& left) {
        world_.history().undoList.remember(left);
        // All that is in it is in the drawing that it was cut from.
        if (left.drawing != goal.drawing) keeper_.overlook(goal);
    });
}

void CommandRunner::perform(const StepForward& /*step*/) {
    perform(Seek{world_.generation() + 1});
}

void CommandRunner::perform(const StepBack& /*step*/) {
    perform(Seek{world_.generation() - 1});
}

void CommandRunner::perform(const Seek& seek) {
    const Generation goal = std::max(seek.generation, world_.timeline().origin().generation);
    world_.leapToward(world_.timeline().at(goal), progress_);

    const Generation from = world_.generation();
    PopulationTable* table = seek.table;
    for (;;) {
        const bool last = table == nullptr || table->due() > goal;
        const Stopwatch watch;
        doAll({[&] {
                   world_.runTo(last ? goal : table->due(), {from, goal}, progress_);
                   world_.use(progress_, [](Engine& engine) { engine.finish(); });
               },
               [&] { outcome_.stepping += watch.elapsed(); }});
        if (last) break;
        Population population;
        world_.use(progress_, [&](Engine& engine) { population = engine.population(); });
        table->add(population);
    }
}

void CommandRunner::perform(const Save& save) {
    const Change::Link change = world_.timeline().change();
    const std::filesystem::path path = save.path.value_or(change->file->path);
    if (!save.path && path.empty()) throw Refusal("this world has no file yet; use Save As");
    if (!save.path && change->file->changedByOthers())
        throw Refusal("another program has changed {}; use Save As to replace it", path.string());
    requireWritable(path);
    requireFormatFor(world_.rule(), path);
    const World world = world_.snapshot(progress_);
    progress_.labelled("Saving").inBackground(
        [&](const Progress& progress) { writePatternFile(path, world, progress); });
    change->unsaved = false;
    *change->file = FileInHand::at(path, change);
    outcome_.text = path.string();
}

void CommandRunner::perform(const SwitchEngine& change) {
    world_.switchEngine(change.kind, progress_);
}

}  // namespace lifescope
