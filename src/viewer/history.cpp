#include "viewer/history.hpp"

#include <algorithm>
#include <utility>

namespace lifescope {
namespace {

constexpr std::size_t mostCheckpoints = 128;

}  // namespace

// Left to itself, a long chain would be destroyed by a recursion as deep.
History::Chapter::~Chapter() {
    for (auto link = std::move(previous); link.use_count() == 1;)
        link = std::exchange(link->previous, nullptr);
}

History::History(World world, Bytes budget) : budget_(budget) {
    arrive(begin(std::move(world)));
}

std::shared_ptr<void> History::charge(Bytes size) {
    size.count += sizeof(Chapter) + sizeof(Moment);
    charged_->count += size.count;
    return {nullptr, [books = charged_, size](void*) { books->count -= size.count; }};
}

Bytes History::memory() const {
    Bytes total = *charged_;
    for (const Checkpoint& checkpoint : checkpoints_) total.count += checkpoint.cells->memory().count;
    return total;
}

History::Moment History::begin(World world) {
    auto chapter = std::make_shared<Chapter>();
    chapter->edit.generation = world.generation;
    chapter->charge = charge(world.cells.memory());
    chapter->origin = std::make_shared<const World>(std::move(world));
    return {chapter, chapter->edit.generation, chapter->edit.generation};
}

History::Moment History::begin(Story story) {
    auto chapter = begin(std::move(story.origin)).lastChapter;
    for (Edit& edit : story.edits) chapter = append(chapter, std::move(edit));
    return {chapter, chapter->edit.generation, chapter->edit.generation};
}

std::shared_ptr<History::Chapter> History::append(std::shared_ptr<Chapter> previous, Edit edit) {
    auto chapter = std::make_shared<Chapter>();
    chapter->charge = charge({edit.added.memory().count + edit.removed.memory().count});
    chapter->origin = previous->origin;
    chapter->previous = std::move(previous);
    chapter->edit = std::move(edit);
    return chapter;
}

std::shared_ptr<History::Chapter> History::chapterOf(const Moment& moment) {
    const std::shared_ptr<Chapter>* chapter = &moment.lastChapter;
    while ((*chapter)->edit.generation > moment.generation) chapter = &(*chapter)->previous;
    return *chapter;
}

History::Moment History::start() const {
    const Generations first = origin().generation;
    return {chapterOf({now_.lastChapter, first, first}), first, first};
}

void History::advance(Generations count) {
    now_.generation += count;
    now_.frontier = std::max(now_.frontier, now_.generation);
}

void History::record(Edit edit) {
    arrive({append(chapter_, std::move(edit)), now_.generation, now_.generation});
    redo_.clear();
    keepToBudget();
}

void History::passNextEdit() {
    chapter_ = std::move(future_.back());
    future_.pop_back();
}

const History::Checkpoint* History::latestCheckpoint(const std::shared_ptr<Chapter>& chapter,
                                                     Generations limit) const {
    const Checkpoint* latest = nullptr;
    for (const Checkpoint& checkpoint : checkpoints_) {
        const bool inChapter =
            !checkpoint.chapter.owner_before(chapter) && !chapter.owner_before(checkpoint.chapter);
        if (inChapter && checkpoint.generation <= limit &&
            (latest == nullptr || checkpoint.generation > latest->generation))
            latest = &checkpoint;
    }
    return latest;
}

History::Departure History::departureFor(const Moment& goal, Present present) const {
    Generations limit = goal.generation;
    for (auto chapter = chapterOf(goal);; chapter = chapter->previous) {
        const Checkpoint* checkpoint = latestCheckpoint(chapter, limit);
        if (present == Present::held && chapter == chapter_ && now_.generation <= limit &&
            (checkpoint == nullptr || checkpoint->generation <= now_.generation))
            return {Departure::From::present, chapter, now_.generation};
        if (checkpoint != nullptr)
            return {Departure::From::checkpoint, chapter, checkpoint->generation, checkpoint->cells};
        limit = chapter->edit.generation;
        if (!chapter->previous) return {Departure::From::origin, chapter, limit};
    }
}

std::vector<const Edit*> History::editsBackTo(const Moment& goal) const {
    if (goal.generation != now_.generation) return {};
    const auto wanted = chapterOf(goal);
    std::vector<const Edit*> edits;
    for (const Chapter* chapter = chapter_.get(); chapter != wanted.get();
         chapter = chapter->previous.get()) {
        if (!chapter->previous || chapter->edit.generation != now_.generation) return {};
        edits.push_back(&chapter->edit);
    }
    return edits;
}

void History::depart(const Departure& departure, const Moment& goal) {
    future_.clear();
    for (auto chapter = goal.lastChapter; chapter != departure.chapter; chapter = chapter->previous)
        future_.push_back(chapter);
    chapter_ = departure.chapter;
    now_ = {goal.lastChapter, departure.generation, goal.frontier};
}

void History::arrive(const Moment& goal) {
    depart({.chapter = chapterOf(goal), .generation = goal.generation}, goal);
}

void History::remember(Moment before) {
    undo_.push_back(std::move(before));
    redo_.clear();
    keepToBudget();
}

void History::undone(Moment left) {
    undo_.pop_back();
    redo_.push_back(std::move(left));
}

void History::redone(Moment left) {
    redo_.pop_back();
    undo_.push_back(std::move(left));
}

// Drops the one whose loss would leave the smallest gap for its age, so that the spacing stays in proportion
// to the age and going anywhere costs a small share of the time since.
void History::thinCheckpoints() {
    if (std::erase_if(checkpoints_,
                      [](const Checkpoint& checkpoint) { return checkpoint.chapter.expired(); }) != 0)
        return;
    const auto worthOf = [&](const Checkpoint& checkpoint) {
        const World* world = checkpoint.world;
        Generations before = world->generation;
        Generations after = Generations::most();
        Generations latest = checkpoint.generation;
        for (const Checkpoint& other : checkpoints_) {
            if (&other == &checkpoint || other.world != world) continue;
            if (other.generation <= checkpoint.generation) before = std::max(before, other.generation);
            if (other.generation >= checkpoint.generation) after = std::min(after, other.generation);
            latest = std::max(latest, other.generation);
        }
        const double share = static_cast<double>((std::min(after, latest) - before).count) /
                             (static_cast<double>((latest - before).count) + 1);
        // Other worlds can be reached only by undoing.
        return world == &origin() ? share : share / 32;
    };
    // The newest is kept for as long as there is another, since it may have been made for a step back.
    const auto candidates = std::span(checkpoints_).first(std::max<std::size_t>(checkpoints_.size() - 1, 1));
    std::vector<double> worths(candidates.size());
    std::ranges::transform(candidates, worths.begin(), worthOf);
    checkpoints_.erase(checkpoints_.begin() + (std::ranges::min_element(worths) - worths.begin()));
}

void History::keepToBudget() {
    while (!checkpoints_.empty() && (memory() > budget_ || checkpoints_.size() > mostCheckpoints))
        thinCheckpoints();
    while (undo_.size() > 1 && memory() > budget_) undo_.pop_front();
}

bool History::makeRoom(Bytes size) {
    if (Bytes{charged_->count + size.count} > budget_) return false;
    while (Bytes{memory().count + size.count} > budget_) thinCheckpoints();
    return true;
}

void History::addCheckpoint(const Moment& moment, Pattern cells) {
    checkpoints_.push_back({chapterOf(moment), moment.lastChapter->origin.get(), moment.generation,
                            std::make_shared<const Pattern>(std::move(cells))});
    keepToBudget();
}

void History::markSaved() {
    chapter_->saved = true;
    for (Chapter* chapter = chapter_.get(); chapter != nullptr && !chapter->leadsToSave;
         chapter = chapter->previous.get())
        chapter->leadsToSave = true;
}

bool History::outlasts(const Moment& moment) const {
    for (const Chapter* chapter = lastUnsaved(); chapter != nullptr; chapter = chapter->previous.get())
        if (chapter == moment.lastChapter.get()) return true;
    return moment.lastChapter->leadsToSave;
}

const History::Chapter* History::lastUnsaved() const {
    // An edit that was undone is no longer work, so look at only the last moment spent on each timeline.
    const Chapter* last = now_.lastChapter.get();
    for (auto earlier = undo_.rbegin(); !last->previous || last->saved; ++earlier) {
        if (earlier == undo_.rend()) return nullptr;
        const bool restarted = earlier->lastChapter->edit.generation > last->edit.generation;
        if (earlier->lastChapter->origin != last->origin || restarted) last = earlier->lastChapter.get();
    }
    return last;
}

std::optional<Story> History::unsavedWork() const {
    const Chapter* last = lastUnsaved();
    if (last == nullptr) return std::nullopt;
    std::vector<Edit> edits;
    std::shared_ptr<Chapter> first;
    for (; last->previous; last = first.get()) {
        edits.push_back(last->edit);
        first = last->previous;
    }
    std::ranges::reverse(edits);
    // A small checkpoint spares whoever resumes the work the wait for a long replay.
    const Checkpoint* checkpoint = latestCheckpoint(first, edits.front().generation);
    const World& origin = *first->origin;
    if (checkpoint == nullptr || checkpoint->cells->memory() > Bytes::mebibytes(4))
        return Story{origin, std::move(edits)};
    return Story{{origin.grid, origin.rule, checkpoint->generation, origin.notes, *checkpoint->cells},
                 std::move(edits)};
}

}  // namespace lifescope
