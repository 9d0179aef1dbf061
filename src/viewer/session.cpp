// A session's commands. How it gets from one moment of its history to another is in session_travel.cpp.

#include "viewer/session.hpp"

#include "core/memory.hpp"
#include "core/transform.hpp"
#include "formats/atomic_file.hpp"
#include "formats/setup.hpp"
#include "viewer/transfers.hpp"

namespace lifescope {

Bytes defaultHistoryBudget() {
    return std::min(Bytes::mebibytes(2048), Bytes{machineMemory().count / 4});
}

Session::Session(EngineMaker maker, EngineKind kind, World world, Bytes historyBudget)
    : maker_(std::move(maker)),
      kind_(kind),
      history_(std::move(world), historyBudget),
      engine_(maker_(kind, history_.origin().grid, history_.origin().rule)) {
    history_.origin().fill(*engine_);
}

World Session::outline() const {
    return {grid(), engine_->rule(), generation(), history_.origin().notes};
}

void Session::replace(std::function<World()> world) {
    jobs_.add(replacing(std::move(world)));
}

Job Session::replacing(std::function<World()> world) {
    Job journey = travelling(Journey::command, history_.begin(world()));
    co_yield std::move(journey);
}

void Session::resume(Story story, std::function<void()> done) {
    jobs_.add(arriving(history_.begin(std::move(story)), std::move(done)));
}

Job Session::arriving(Moment goal, std::function<void()> done) {
    Job journey = travelling(Journey::command, std::move(goal));
    co_yield std::move(journey);
    ++revision_.arrivals;
    done();
}

void Session::open(std::string path) {
    jobs_.add(opening(std::move(path)));
}

Job Session::opening(std::string path) {
    World world;
    Job parsing = inBackground(
        [&](Progress& progress) { world = worldFrom(readPatternFile(path, progress)); }, "Opening");
    co_yield std::move(parsing);
    Job journey = arriving(history_.begin(std::move(world)), [] {});
    co_yield std::move(journey);
}

void Session::save(std::filesystem::path path, std::function<void()> done) {
    jobs_.addRepeatable(
        [this, path = std::move(path), done = std::move(done)] { return saving(path, done); });
}

Job Session::saving(std::filesystem::path path, std::function<void()> done) {
    requireWritable(path);
    World world = outline();
    co_yield readCells(*engine_, grid().bounds(), world.cells, "Gathering the cells");
    Job writing =
        inBackground([&](Progress& progress) { writePatternFile(path, world, progress); }, "Saving");
    co_yield std::move(writing);
    history_.markSaved();
    done();
}

void Session::reshape(const Grid& grid, const Rule& rule) {
    jobs_.add(reshaping(grid, rule));
}

Job Session::reshaping(Grid grid, Rule rule) {
    requireRunnable(rule, grid);
    World world = outline();
    co_yield readCells(*engine_, world.grid.bounds(), world.cells, "Gathering the cells");
    world.cells = placedOn(grid, std::move(world.cells));
    world.grid = grid;
    world.rule = rule;
    Job journey = travelling(Journey::command, history_.begin(std::move(world)));
    co_yield std::move(journey);
}

void Session::switchEngine(EngineKind kind) {
    jobs_.add(switchingEngine(kind));
}

Job Session::switchingEngine(EngineKind kind) {
    constexpr std::string_view label = "Changing engine";
    copying_.reset();
    auto next = maker_(kind, grid(), engine_->rule());
    Pattern cells;
    co_yield readCells(*engine_, grid().bounds(), cells, label);
    co_yield paintCells(*next, cells, Ink::live, {label});
    engine_ = std::move(next);
    kind_ = kind;
    ++revision_.cells;
    ++revision_.edits;
    ++revision_.leaps;
}

void Session::paint(Pattern cells, Ink ink, Undo undo) {
    jobs_.add(painting(std::move(cells), ink, undo));
}

Job Session::painting(Pattern cells, Ink ink, Undo undo) {
    cells = fitted(cells, grid());
    Pattern live;
    cells.forEachCluster([&](const Rect& cluster) { live.add(engine_->read(cluster)); });
    // Only what really changes is recorded, so that the edit can be taken back.
    Edit edit{generation(), without(cells, live)};
    if (ink == Ink::dead) edit = {generation(), {}, without(cells, edit.added)};
    Job change = applying(std::move(edit), undo);
    co_yield std::move(change);
}

void Session::refill(const Rect& region, std::optional<Soup> soup) {
    jobs_.add(refilling(region, soup));
}

Job Session::refilling(Rect region, std::optional<Soup> soup) {
    constexpr Size largestFill{16384, 16384};
    if (soup && !largestFill.holds(region.size()))
        throw Refusal("a random fill can be at most {}x{}; R reseeds the whole grid", largestFill.width,
                      largestFill.height);
    Pattern live;
    const std::vector<Grid::Piece> pieces = grid().piecesOf(region);
    for (const Grid::Piece& piece : pieces)
        co_yield readCells(*engine_, piece.cells, live, "Gathering the cells");
    const Pattern wanted = soup ? fitted(soup->fill(region), grid()) : Pattern();
    Job change = applying({generation(), without(wanted, live), without(live, wanted)}, Undo::separately);
    co_yield std::move(change);
}

Job Session::applying(Edit edit, Undo undo) {
    if (undo == Undo::separately) strokeRemembered_ = false;
    if (edit.added.empty() && edit.removed.empty()) co_return;
    const Activity activity{"Editing", 0, Activity::Stopping::unsafe};
    // The infinite plane may refuse for want of memory, and does so cleanly only if it is given all at once.
    if (grid().finite())
        co_yield paintCells(*engine_, edit.added, Ink::live, activity);
    else
        engine_->paint(edit.added, Ink::live);
    co_yield paintCells(*engine_, edit.removed, Ink::dead, activity);
    if (!std::exchange(strokeRemembered_, true)) history_.remember(history_.now());
    history_.record(std::move(edit));
    ++revision_.cells;
    ++revision_.edits;
}

void Session::read(const Rect& region, std::function<void(const Pattern&)> done) {
    jobs_.add(reading(region, std::move(done)));
}

Job Session::reading(Rect region, std::function<void(const Pattern&)> done) {
    Pattern cells;
    co_yield readCells(*engine_, region, cells, "Gathering the cells");
    done(cells);
}

}  // namespace lifescope
