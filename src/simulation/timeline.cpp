#include "simulation/timeline.hpp"

#include <algorithm>

namespace lifescope {
namespace {

Moment endOf(Change::Link last, DrawingId drawing) {
    const Generation generation = last->edit.generation;
    return {std::move(last), generation, generation, drawing};
}

}  // namespace

FileInHand FileInHand::at(const std::filesystem::path& path, std::weak_ptr<const Change> change) {
    std::error_code ignored;
    if (path == "-" || !std::filesystem::is_regular_file(path, ignored)) return {};
    return {std::filesystem::absolute(path, ignored).lexically_normal(),
            std::filesystem::last_write_time(path, ignored), std::move(change)};
}

bool FileInHand::changedByOthers() const {
    const FileInHand now = at(path, {});
    return !now.path.empty() && now.written != written;
}

// Left to itself, a long chain would be destroyed by a recursion as deep.
Change::~Change() {
    for (Link link = std::move(previous); link.use_count() == 1;) link = Link(link->previous);
}

Drawing Change::drawing() const {
    Drawing whole{*drawnOn};
    for (const Change* change = this; change->previous; change = change->previous.get())
        whole.edits.push_back(change->edit);
    std::ranges::reverse(whole.edits);
    return whole;
}

std::vector<Change::Link> changesBetween(const Change::Link& earlier, Change::Link later) {
    std::vector<Change::Link> changes;
    for (; later != earlier; later = changes.back()->previous) changes.push_back(later);
    return changes;
}

Change::Link Moment::change() const {
    const Change::Link* link = &last;
    while ((*link)->edit.generation > generation) link = &(*link)->previous;
    return *link;
}

Timeline::Timeline(World world) {
    moveTo(begin(std::move(world)));
}

std::shared_ptr<Change> Timeline::newChange(Edit edit, Bytes more) {
    const std::uint64_t size = edit.added.memory().count + edit.removed.memory().count + more.count +
                               sizeof(Change) + sizeof(Moment);
    auto change = std::make_shared<Change>();
    change->edit = std::move(edit);
    *charged_ += size;
    change->charge = {nullptr, [books = charged_, size](void*) { *books -= size; }};
    return change;
}

Change::Link Timeline::firstChange(World world, bool unsaved, std::shared_ptr<FileInHand> file) {
    const auto change = newChange({world.generation}, world.cells.memory());
    change->drawnOn = change->origin = std::make_shared<const World>(std::move(world));
    change->unsaved = unsaved;
    change->file = std::move(file);
    return change;
}

Change::Link Timeline::append(Change::Link previous, Edit edit, std::optional<World> shortcut) {
    const auto change = newChange(std::move(edit), shortcut ? shortcut->cells.memory() : Bytes{});
    change->origin = previous->origin;
    change->file = previous->file;
    change->drawnOn = shortcut ? std::make_shared<const World>(std::move(*shortcut)) : previous->drawnOn;
    change->previous = std::move(previous);
    change->unsaved = true;
    return change;
}

DrawingId Timeline::drawingIfCutAt(const Change::Link& change) {
    return change != now_.last && now_.last->unsaved ? newDrawing() : now_.drawing;
}

Moment Timeline::begin(World world) {
    return endOf(firstChange(std::move(world), false), newDrawing());
}

Moment Timeline::derive(World world) {
    return endOf(firstChange(std::move(world), change_->unsaved, change_->file), drawingIfCutAt(change_));
}

Moment Timeline::resume(Drawing drawing) {
    Change::Link last = firstChange(std::move(drawing.origin), true);
    for (Edit& edit : drawing.edits) last = append(last, std::move(edit), std::nullopt);
    return endOf(last, newDrawing());
}

Moment Timeline::start() {
    const Change::Link last = at(origin().generation).change();
    return endOf(last, drawingIfCutAt(last));
}

void Timeline::reach(const Generation& generation) {
    now_.generation = generation;
    if (now_.frontier < generation) now_.frontier = generation;
}

void Timeline::record(Edit edit, std::optional<World> shortcut) {
    if (change_->previous) shortcut.reset();
    moveTo(endOf(append(change_, std::move(edit), std::move(shortcut)), drawingIfCutAt(change_)));
}

void Timeline::passNextEdit() {
    change_ = std::move(future_.back());
    future_.pop_back();
}

std::vector<const Edit*> Timeline::editsBackTo(const Moment& goal) const {
    if (goal.generation != now_.generation) return {};
    const Change::Link wanted = goal.change();
    std::vector<const Edit*> edits;
    for (const Change* change = change_.get(); change != wanted.get(); change = change->previous.get()) {
        if (!change->previous || change->edit.generation != now_.generation) return {};
        edits.push_back(&change->edit);
    }
    return edits;
}

void Timeline::moveToward(const Moment& goal, Change::Link change, const Generation& generation) {
    future_ = changesBetween(change, goal.last);
    change_ = std::move(change);
    now_ = {goal.last, generation, goal.frontier, goal.drawing};
}

}  // namespace lifescope
