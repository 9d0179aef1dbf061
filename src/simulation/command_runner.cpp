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
    const auto* stroke = std::get_if<Stroke>(&command);
    if (stroke == nullptr || stroke->part == Stroke::Part::first) undoStepIsOpen_ = false;
    const auto failure = failureOf([&] {
        progress.report(0);
        std::visit([this](const auto& each) { perform(each); }, command);
    });
    if (failure) {
        outcome_.status = progress.cancelled() ? Outcome::Status::cancelled : Outcome::Status::refused;
        outcome_.text = *failure;
    }
    undoStepIsOpen_ &= stroke != nullptr;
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
    enter(world_.timeline().begin(std::move(world)));
    world_.countArrival();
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

BigRect CommandRunner::onGrid(const BigRect& region) const {
    return BigRect::at(world_.grid().wrapped(region.corner()), region.size());
}

Cells CommandRunner::placed(const Cells& cells, const BigPoint& offset) const {
    Cells there = translated(cells, offset);
    if (world_.grid() == Grid{}) return there;
    return fitted(*there.expanded(), world_.grid());
}

Cells CommandRunner::presentUnder(const Cells& cells) {
    if (world_.grid() == Grid{} &&
        (cells.tree() != nullptr || world_.engineReport().kind == EngineKind::hashlife))
        return under(world_.read(cells.bounds(), progress_), cells);
    Pattern around;
    cells.expanded()->forEachCluster([&](const Rect& cluster) {
        around.add(*world_.read(cluster.intersected(world_.grid().bounds()), progress_).expanded());
    });
    return under(around, *cells.expanded());
}

void CommandRunner::replace(const Cells& old, const Cells& wanted) {
    Cells added = without(wanted, old);
    Cells removed = without(old, wanted);
    if (added.empty() && removed.empty()) return;
    const Moment before = world_.timeline().now();
    world_.apply({world_.generation(), std::move(added), std::move(removed)}, progress_);
    if (!std::exchange(undoStepIsOpen_, true)) world_.history().undoList.remember(before);
}

void CommandRunner::perform(const Stamp& stamp) {
    const Grid grid = world_.grid();
    const BigRect bounds = onGrid(stamp.cells.bounds().moved(stamp.at));
    requireRoomOn(grid, bounds.size());
    if (!grid.wraps() && (bounds.empty() || grid.clipped(bounds) != bounds))
        throw Refusal("that would lie over the grid's edge");
    const Cells wanted = placed(converted(stamp.cells, stamp.rule, world_.rule()),
                                bounds.corner() - stamp.cells.bounds().corner());
    replace(presentUnder(wanted), wanted);
}

void CommandRunner::perform(const Stroke& stroke) {
    requireState(stroke.state, world_.rule());
    const Cells wanted = placed(restated(*stroke.cells.expanded(), [&](State) { return stroke.state; }),
                                world_.grid().wrapped(stroke.at));
    const Cells old = presentUnder(wanted);
    if (stroke.part == Stroke::Part::first)
        strokeInk_ = old == wanted && !old.empty() ? Ink::dead : Ink::live;
    replace(old, strokeInk_ == Ink::live ? wanted : Cells());
}

void CommandRunner::perform(const Refill& refill) {
    constexpr Size largestFill{16384, 16384};
    const BigRect region = onGrid(refill.region);
    if (refill.soup && !BigSize(largestFill).holds(region.size()))
        throw Refusal("a random fill can be at most {}x{}; R reseeds the whole grid", largestFill.width,
                      largestFill.height);
    Cells old = world_.read(region, progress_);
    if (world_.grid().clipped(region) != region) old = placed(old, {});
    // A soup is made within reach of the origin.
    const BigPoint near{region.left % (coordinateLimit / 2), region.top % (coordinateLimit / 2)};
    replace(old, refill.soup ? placed(refill.soup->fill(narrowed(BigRect::at(near, region.size()))),
                                      region.corner() - near)
                             : Cells());
}

void CommandRunner::perform(const Copy& copy) {
    Cells cells = world_.read(onGrid(copy.region), progress_);
    if (cells.memory() > limits::clipboard)
        throw Refusal("that is too much for the clipboard; save it as a file");
    outcome_.text = clipboardText(cells, world_.rule());
    outcome_.cells = std::move(cells);
    if (copy.original == Copy::Original::erased) perform(Refill{copy.region});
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
    requireWritable(save.path);
    requireFormatFor(world_.rule(), save.path);
    const World world = world_.snapshot(progress_);
    progress_.labelled("Saving").inBackground(
        [&](const Progress& progress) { writePatternFile(save.path, world, progress); });
    world_.timeline().change()->unsaved = false;
}

void CommandRunner::perform(const SwitchEngine& change) {
    world_.switchEngine(change.kind, progress_);
}

}  // namespace lifescope
