#include "simulation/live_world.hpp"

#include <algorithm>

namespace lifescope {
namespace {

using Present = History::Present;
using Purpose = SimulationOptions::Purpose;

}  // namespace

LiveWorld::LiveWorld(EngineSource& source, MainThread& mainThread, Inbox& inbox, World world,
                     const SimulationOptions& options)
    : source_(source),
      mainThread_(mainThread),
      inbox_(inbox),
      options_(options),
      history_(std::move(world), options.purpose != Purpose::computing ? options.historyBudget : Bytes{}),
      report_{options.engine} {
    *timeline().change()->file = FileInHand::at(options.file, timeline().change());
    despiteResets([&] { adopt(makeEngine(options.engine, timeline().origin())); });
}

std::unique_ptr<EngineHost> LiveWorld::makeEngine(EngineKind kind, const World& world) {
    std::unique_ptr<EngineHost> host;
    mainThread_.call([&] {
        auto engine = source_.make(kind, world.grid, world.rule);
        passOnWarning(*engine);
        host = std::make_unique<EngineHost>(mainThread_, std::move(engine));
    });
    return host;
}

EngineKind LiveWorld::kindFor(const World& world) const {
    return source_.suits(report_.requested, world.grid, world.rule) ? report_.requested
                                                                    : EngineKind::automatic;
}

void LiveWorld::prepare(EngineKind kind, const World& world, const Progress& progress) {
    std::future<void> ready;
    mainThread_.call([&] { ready = source_.prepare(kind, world.grid, world.rule); });
    while (ready.valid() && ready.wait_for(Seconds{0.002}) != std::future_status::ready)
        progress.labelled("Compiling the rule").report(0);
}

bool LiveWorld::engineRuns(const World& world) const {
    return engine_ && engine_->facts().grid() == world.grid && engine_->facts().rule() == world.rule;
}

void LiveWorld::adopt(std::unique_ptr<EngineHost> engine) {
    engine_ = std::move(engine);
    describeEngine();
}

void LiveWorld::describeEngine() {
    const Engine& facts = engine_->facts();
    report_ = {report_.requested, facts.kind(), source_.nameOf(facts.kind()), facts.device()};
}

void LiveWorld::replaceEngine() {
    engine_.reset();
    try {
        adopt(makeEngine(kindFor(timeline().origin()), timeline().origin()));
    } catch (const DeviceLost&) {
        throw;
    } catch (const Refusal& refusal) {
        if (options_.purpose != Purpose::watching) throw;
        adopt(makeEngine(EngineKind::cpu, timeline().origin()));
        inbox_.add({fmt::format("using the cpu engine: {}", refusal.what()), Message::Kind::warning});
    }
}

void LiveWorld::passOnWarning(Engine& engine) {
    if (auto warning = engine.takeWarning()) inbox_.add({std::move(*warning), Message::Kind::warning});
}

void LiveWorld::despiteResets(const std::function<void()>& work) {
    // The source of engines gives up on a device sooner than this.
    constexpr int mostTries = 5;
    for (int tries = 1;; ++tries) {
        try {
            return work();
        } catch (const DeviceLost& loss) {
            if (onDevice()) {
                engine_.reset();
                present_ = Present::lost;
            }
            if (tries == mostTries) throw;
            inbox_.add({fmt::format("{}; the world is restored from its history", loss.what()),
                        Message::Kind::warning});
        }
    }
}

void LiveWorld::withPresent(const Progress& progress, const std::function<void()>& work) {
    despiteResets([&] {
        if (present_ == Present::lost) fill(progress.unstoppable());
        work();
    });
}

void LiveWorld::fill(const Progress& progress) {
    if (!engineRuns(timeline().origin())) replaceEngine();
    checkpointer_.restart(engine_->facts());
    const ReplayStart start = history_.replayStartFor(timeline().change(), generation(), Present::lost);
    engine_->load(*start.cells, start.generation, progress.labelled("Placing the cells"));

    const Progress replaying = progress.labelled("Restoring the world");
    const auto replayTo = [&](const Generation& stop) {
        Settling settling;
        for (const Generation& at = engine_->facts().generation(); at < stop;) {
            replaying.report(Span{start.generation, generation()}.shareAt(at));
            engine_->use([&](Engine& engine) { settling.advance(engine, at.until(stop), options_.slice()); });
        }
    };
    const std::vector<Change::Link> changes = changesBetween(start.change, timeline().change());
    std::for_each(changes.rbegin(), changes.rend(), [&](const Change::Link& change) {
        replayTo(change->edit.generation);
        paint(change->edit.added, change->edit.removed, replaying);
    });
    replayTo(generation());
    present_ = Present::held;
    describeEngine();
    revision_.countLeap();

    // An engine on the processor cannot be lost, so the cells that it began with need not be held twice.
    if (options_.purpose == Purpose::computing && !onDevice() && start.cells->soup() == nullptr)
        timeline().moveTo(timeline().begin({grid(), rule(), generation(), timeline().origin().notes}));
}

const Cells* LiveWorld::unloadedCells() const {
    const Cells& cells = history_.timeline.origin().cells;
    return revision_ == Revision{} && cells.soup() == nullptr ? &cells : nullptr;
}

void LiveWorld::use(const Progress& progress, const std::function<void(Engine&)>& work) {
    withPresent(progress, [&] { engine_->use(work); });
}

bool LiveWorld::tryUse(const std::function<void(Engine&)>& work) try {
    if (present_ == Present::held) engine_->use(work);
    return present_ == Present::held;
} catch (const DeviceLost&) {
    // The work that this interrupted will find that out for itself.
    return false;
}

Cells LiveWorld::read(const std::optional<BigRect>& region, const Progress& progress) {
    Cells cells;
    withPresent(progress, [&] {
        cells = CellReader(*engine_, region).finish(progress.labelled("Gathering the cells"));
    });
    return cells;
}

World LiveWorld::snapshot(const Progress& progress) {
    World world{grid(), rule(), generation(), timeline().origin().notes};
    if (const Cells* cells = unloadedCells()) {
        world.cells = *cells;
    } else {
        // The limits on memory count on this: the cells take the place of the room to step them.
        use(progress, [](Engine& engine) { engine.releaseScratch(); });
        world.cells = read(std::nullopt, progress);
    }
    return world;
}

std::optional<Generations> LiveWorld::period() const {
    return cycle() ? settling_.period() : std::nullopt;
}

std::optional<BigInteger> LiveWorld::cycle() const {
    return settlingSince_ == revision_.edits ? settling_.cycle() : std::nullopt;
}

Advance LiveWorld::advance(BigInteger wanted, Seconds budget, const Progress& progress) {
    if (const Edit* next = timeline().nextEdit())
        wanted = std::min(wanted, generation().until(next->generation));
    Advance result;
    use(progress, [&](Engine& engine) {
        if (std::exchange(settlingSince_, revision_.edits) != revision_.edits) settling_ = {};
        result = settling_.advance(engine, wanted, budget);
        passOnWarning(engine);
    });
    const Engine& facts = engine_->facts();
    // It may have found a faster way.
    if (facts.kind() != report_.kind) describeEngine();
    skipped_ = skipped_ + result.skipped;
    timeline().reach(facts.generation());
    checkpointer_.noteStepping(result.cost);
    if (result.done != 0) ++revision_.cells;
    passDueEdits(progress);
    return result;
}

void LiveWorld::runTo(const Generation& goal, const Span& whole, const Progress& progress) {
    // Whoever went back to one generation is likely to want the one before it, so leave a checkpoint close
    // by. But far along the plane that would cut one leap of HashLife into many.
    constexpr int closeBy = 32;
    const BigInteger way = generation().until(goal);
    const bool stopsOver =
        options_.purpose == Purpose::watching && way > 2 * closeBy && (grid() != Grid{} || way < 1 << 16);
    const Generation stopover = stopsOver ? goal - closeBy : goal;
    while (generation() < goal) {
        progress.labelled("Running to the generation").report(whole.shareAt(generation() + underWay()));
        const bool early = generation() < stopover;
        advance(generation().until(early ? stopover : goal), options_.slice(), progress);
        if (generation() == goal) break;
        const auto need =
            early && generation() == stopover ? Checkpointer::Need::likely : Checkpointer::Need::routine;
        withPresent(progress, [&] { checkpointer_.takeIfDue(*engine_, need, progress.labelled("")); });
    }
}

void LiveWorld::leapToward(const Moment& goal, const Progress& progress) {
    const Moment left = timeline().now();
    if (const auto edits = timeline().editsBackTo(goal); !edits.empty()) {
        withPresent(progress, [&] {
            present_ = Present::lost;
            for (const Edit* edit : edits) paint(edit->removed, edit->added, progress.labelled("Undoing"));
            present_ = Present::held;
        });
        timeline().moveTo(goal);
        return revision_.countEdit();
    }

    const ReplayStart start = history_.replayStartFor(goal.change(), goal.generation, present_);
    if (start.cells) {
        // The likely refusals come while the old engine is whole. The new cells then take the place of the
        // old, since there may not be room for both.
        const World& world = *goal.last->origin;
        std::unique_ptr<EngineHost> fresh;
        if (!engineRuns(world)) prepare(kindFor(world), world, progress);
        if (!engine_ || engine_->facts().grid() != world.grid ||
            engine_->facts().rule().digits() < world.rule.digits())
            despiteResets([&] { fresh = makeEngine(kindFor(world), world); });
        (fresh ? fresh : engine_)->facts().requireRoomFor(*start.cells);
        if (fresh) adopt(std::move(fresh));
        present_ = Present::lost;
    }
    timeline().moveToward(goal, start.change, start.generation);
    try {
        withPresent(progress, [] {});
        passDueEdits(progress);
    } catch (...) {
        present_ = Present::lost;
        timeline().moveTo(left);
        throw;
    }
    if (goal.last->origin != left.last->origin) ++revision_.worlds;
}

void LiveWorld::tendCheckpoints(const Progress& progress) {
    withPresent(progress, [&] { checkpointer_.tend(*engine_, progress); });
}

void LiveWorld::paint(const Cells& added, const Cells& removed, const Progress& progress) try {
    engine_->paint(added, Ink::live, progress);
    engine_->paint(removed, Ink::dead, progress);
    if (engine_->facts().kind() != report_.kind) describeEngine();
} catch (const std::bad_alloc&) {
    // Unlike an engine's own refusal, this can come half way.
    present_ = Present::lost;
    throw;
}

void LiveWorld::passDueEdits(const Progress& progress) {
    while (const Edit* edit = timeline().nextEdit()) {
        if (edit->generation != generation()) break;
        withPresent(progress, [&] { paint(edit->added, edit->removed, progress.labelled("Editing")); });
        timeline().passNextEdit();
        revision_.countEdit();
    }
}

void LiveWorld::apply(Edit edit, const Progress& progress) {
    withPresent(progress, [&] { paint(edit.added, edit.removed, progress.labelled("Editing")); });
    history_.record(std::move(edit));
    revision_.countEdit();
}

void LiveWorld::switchEngine(EngineKind kind, const Progress& progress) {
    prepare(kind, timeline().origin(), progress);
    withPresent(progress, [&] {
        auto next = makeEngine(kind, timeline().origin());
        const Progress moving = progress.labelled("Changing engine");
        next->load(CellReader(*engine_).finish(moving), generation(), moving);
        report_.requested = kind;
        adopt(std::move(next));
    });
    checkpointer_.restart(engine_->facts());
    revision_.countLeap();
}

}  // namespace lifescope
