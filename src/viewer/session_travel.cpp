// How a session moves through time: stepping, checkpoints, and replaying its way to a moment of its history.

#include "core/refusal.hpp"
#include "viewer/session.hpp"
#include "viewer/transfers.hpp"

namespace lifescope {
namespace {

/// Checkpoints take one part in so many of the stepping time.
constexpr double checkpointShare = 30;
constexpr Seconds replaySlice{0.012};

}  // namespace

Advance Session::advance(Generations wanted, Seconds budget) {
    // Before stepping, so that reading has none of this frame's work to wait for.
    if (auto reading = std::exchange(copying_, std::nullopt); reading && reading->resume())
        copying_ = std::move(reading);
    const Advance result = advanceEngine(wanted, budget);
    if (copying_ || !checkpointIsDue()) return result;
    if (auto copy = engine_->quickCopy()) {
        copying_ = checkpointing(std::move(copy));
        if (!copying_->resume()) copying_.reset();
    } else {
        jobs_.add(checkpointing(), JobQueue::Resolve::weak);
    }
    return result;
}

bool Session::recover() {
    copying_.reset();
    if (!recoveringTo_) recoveringTo_ = history_.now();
    std::unique_ptr<Engine> fresh;
    try {
        fresh = maker_(kind_, grid(), engine_->rule());
    } catch (const Refusal& refusal) {
        // Even for an engine that was asked for by name, since the other choice is to lose the world.
        fresh = maker_(EngineKind::cpu, grid(), engine_->rule());
        fresh->warn(fmt::format("using the cpu engine: {}", refusal.what()));
    }
    const bool cutShort = jobs_.preempt(recovering());
    engine_ = std::move(fresh);
    return cutShort;
}

Job Session::recovering() {
    const Moment goal = *recoveringTo_;
    const History::Departure departure = history_.departureFor(goal, History::Present::lost);
    co_yield loading(departure);
    history_.depart(departure, goal);
    passDueEdits();
    for (Job replay = replaying(goal.generation); replay.resume();)
        co_yield Activity{"Restoring the world", replay.activity().fraction};
    recoveringTo_.reset();
}

Advance Session::advanceEngine(Generations wanted, Seconds budget) {
    if (generation() == Generations::most())
        throw Refusal("the generation has reached the limit of 2^64 - 1");
    const Edit* next = history_.nextEdit();
    wanted = std::min(wanted, (next != nullptr ? next->generation : Generations::most()) - generation());
    const Advance result = engine_->advance(wanted, budget);
    steppedFor_ += result.cost;
    history_.advance(result.done);
    if (result.done.count != 0) ++revision_.cells;
    passDueEdits();
    return result;
}

void Session::passDueEdits() {
    for (const Edit* edit = nullptr;
         (edit = history_.nextEdit()) != nullptr && edit->generation == generation();) {
        engine_->paint(edit->added, Ink::live);
        engine_->paint(edit->removed, Ink::dead);
        history_.passNextEdit();
        ++revision_.cells;
        ++revision_.edits;
    }
}

Seconds Session::checkpointCost() const {
    constexpr double guessedBytesPerSecond = 1e9;
    return lastCheckpointCost_.value_or(
        Seconds{static_cast<double>(engine_->memory().count) / guessedBytesPerSecond});
}

bool Session::checkpointIsDue() const {
    return steppedFor_ > std::max(Seconds{0.02}, checkpointShare * checkpointCost());
}

Job Session::checkpointing(std::unique_ptr<Engine> copy) {
    const Moment moment = history_.now();
    steppedFor_ = {};
    const Bytes size{grid().finite() ? grid().bounds().coarsened(Pattern::tileSize).size().area() *
                                           Pattern::bytesPerTile.count
                                     : engine_->memory().count / 2};
    if (!history_.makeRoom(size)) co_return;
    Pattern cells;
    Seconds cost{};
    for (Job gathering = readCells(copy ? *copy : *engine_, grid().bounds(), cells, "");;) {
        const Stopwatch watch;
        const bool more = gathering.resume();
        cost += watch.elapsed();
        if (!more) break;
        co_yield gathering.activity();
    }
    history_.addCheckpoint(moment, std::move(cells));
    lastCheckpointCost_ = cost;
}

void Session::undo() {
    jobs_.add(travelling(Journey::undo, {}));
}

void Session::redo() {
    jobs_.add(travelling(Journey::redo, {}));
}

void Session::restart() {
    jobs_.add(travelling(Journey::restart, {}));
}

void Session::stepForward() {
    jobs_.add(travelling(Journey::stepForward, {}));
}

void Session::stepBack() {
    jobs_.add(travelling(Journey::stepBack, {}));
}

void Session::seek(Generations generation) {
    jobs_.add(travelling(Journey::seek, {.generation = generation}), JobQueue::Resolve::weak);
}

Session::Moment Session::goalOf(Journey journey, const Moment& given) const {
    const auto onThisTimeline = [&](Generations wanted) {
        Moment goal = history_.now();
        goal.generation = std::max(wanted, history_.origin().generation);
        return goal;
    };
    switch (journey) {
        case Journey::command: return given;
        case Journey::restart: return history_.start();
        case Journey::seek: return onThisTimeline(given.generation);
        case Journey::stepForward:
            return onThisTimeline(std::max(generation() + Generations{1}, generation()));
        case Journey::stepBack: return onThisTimeline(std::min(generation() - Generations{1}, generation()));
        case Journey::undo:
            return history_.undoGoal() != nullptr ? *history_.undoGoal()
                                                  : throw Refusal("there is nothing to undo");
        case Journey::redo:
            return history_.redoGoal() != nullptr ? *history_.redoGoal()
                                                  : throw Refusal("there is nothing to redo");
    }
    return given;
}

Job Session::travelling(Journey journey, Moment given) {
    const Moment left = history_.now();
    const Moment goal = goalOf(journey, given);
    if (const auto edits = history_.editsBackTo(goal); !edits.empty()) {
        for (const Edit* edit : edits) {
            engine_->paint(edit->removed, Ink::live);
            engine_->paint(edit->added, Ink::dead);
        }
        history_.arrive(goal);
        ++revision_.cells;
        ++revision_.edits;
    } else {
        const History::Departure departure = history_.departureFor(goal);
        if (departure.from != History::Departure::From::present) co_yield loading(departure);
        history_.depart(departure, goal);
    }

    if (journey == Journey::undo) history_.undone(left);
    if (journey == Journey::redo) history_.redone(left);
    if (journey == Journey::command || journey == Journey::restart) history_.remember(left);
    if (goal.lastChapter->origin != left.lastChapter->origin) ++revision_.worlds;
    strokeRemembered_ = false;
    passDueEdits();
    co_yield replaying(goal.generation);
}

Job Session::loading(const History::Departure& departure) {
    copying_.reset();
    const World& world = *departure.chapter->origin;
    // Filling a finite engine cannot fail. Anything else is made beside the old engine, in case it is
    // refused.
    std::unique_ptr<Engine> fresh;
    if (world.grid != grid() || !world.grid.finite())
        fresh = maker_(suits(kind_, world.grid) ? kind_ : EngineKind::automatic, world.grid, world.rule);
    Engine& engine = fresh ? *fresh : *engine_;
    engine.setRule(world.rule);
    if (world.soup && !departure.checkpoint) {
        world.fill(engine);
    } else {
        engine.clear();
        const Activity activity{"Placing the cells", 0,
                                fresh ? Activity::Stopping::safe : Activity::Stopping::unsafe};
        const Pattern& cells = departure.checkpoint ? *departure.checkpoint : world.cells;
        co_yield paintCells(engine, cells, Ink::live, activity);
    }
    if (fresh) {
        engine_ = std::move(fresh);
        lastCheckpointCost_.reset();
    }
    steppedFor_ = {};
    ++revision_.cells;
    ++revision_.edits;
    ++revision_.leaps;
}

Job Session::replaying(Generations goal) {
    // Whoever went back to one generation is likely to want the one before it, so leave a checkpoint close
    // by.
    constexpr Generations closeBy{32};
    const Generations from = generation();
    const Generations stopover = goal - from > closeBy + closeBy ? goal - closeBy : goal;
    while (generation() < goal) {
        const bool beforeStopover = generation() < stopover;
        advanceEngine((beforeStopover ? stopover : goal) - generation(), replaySlice);
        if (generation() == goal) break;
        const bool atStopover = beforeStopover && generation() == stopover && steppedFor_ > checkpointCost();
        co_yield Activity{"Running to the generation", static_cast<double>((generation() - from).count) /
                                                           static_cast<double>((goal - from).count)};
        if (atStopover || checkpointIsDue()) co_yield checkpointing();
    }
}

}  // namespace lifescope
