// The commands that change cells where they are.

#include "formats/pattern_file.hpp"
#include "formats/setup.hpp"
#include "simulation/command_runner.hpp"

namespace lifescope {

using namespace command;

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

Cells CommandRunner::cellsIn(const std::optional<BigRect>& region) {
    if (!region) return world_.read(std::nullopt, progress_);
    return translated(world_.read(onGrid(*region), progress_), region->corner() - onGrid(*region).corner());
}

void CommandRunner::perform(const Stamp& stamp) {
    const BigRect box = onGrid(stamp.cells.bounds().moved(stamp.at));
    requireOnGrid(world_.grid(), box);
    const Cells cells = placed(converted(stamp.cells, stamp.rule, world_.rule()),
                               box.corner() - stamp.cells.bounds().corner());
    const Cells covered =
        stamp.blend == Blend::copy ? placed(world_.read(box, progress_), {}) : presentUnder(cells);
    replace(covered, blended(covered, cells, stamp.blend));
}

void CommandRunner::perform(const Rearrange& rearrange) {
    const BigRect from = onGrid(rearrange.region);
    const BigRect to = onGrid(rearrange.goal);
    requireOnGrid(world_.grid(), to);
    Load load = load_ && load_->region == from && load_->revision == world_.revision().cells
                    ? *load_
                    : Load{.cells = translated(world_.read(from, progress_), -from.corner())};
    const Cells lifted = placed(load.cells, from.corner());
    if (rearrange.symmetry) {
        const Orientation orientation = Orientation::of(*rearrange.symmetry, world_.rule().shape);
        requireTurnable(load.cells, from.size());
        progress_.labelled("Turning the cells").inBackground([&](const Progress&) {
            const Rect image = orientation(Rect::at({}, narrowed(from.moved(-from.corner())).size()));
            load.cells =
                translated(transformed(*load.cells.expanded(), *rearrange.symmetry, world_.rule().shape),
                           -image.corner());
        });
    }
    const Cells landed = placed(load.cells, to.corner());
    // As one edit, so that it is done whole or not at all.
    const Cells covered = united(without(presentUnder(landed), lifted), under(load.covered, landed));
    replace(united(lifted, without(covered, load.covered)), united(landed, without(load.covered, covered)));
    load_ = {to, world_.revision().cells, load.cells, covered};
}

void CommandRunner::perform(const Stroke& stroke) {
    requireState(stroke.state, world_.rule());
    const Cells wanted = placed(restated(*stroke.cells.expanded(), [&](State) { return stroke.state; }),
                                world_.grid().wrapped(stroke.at));
    const Cells old = presentUnder(wanted);
    if (stroke.part == Part::first) strokeInk_ = old == wanted && !old.empty() ? Ink::dead : Ink::live;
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
    Cells cells = cellsIn(copy.region);
    if (!copy.region && cells.empty()) throw Refusal("there is nothing to copy");
    if (cells.memory() > limits::clipboard)
        throw Refusal("that is too much for the clipboard; save it as a file");
    outcome_.text = clipboardText(cells, world_.rule());
    outcome_.cells = std::move(cells);
    if (copy.original == Copy::Original::erased)
        perform(Refill{copy.region.value_or(outcome_.cells.bounds())});
}

}  // namespace lifescope
