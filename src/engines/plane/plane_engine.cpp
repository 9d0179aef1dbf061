#include "engines/plane/plane_engine.hpp"

#include "core/refusal.hpp"

namespace lifescope {

PlaneEngine::PlaneEngine(const Rule& rule, ThreadCount threads, Bytes memoryLimit)
    : Engine({}, rule),
      memoryLimit_(memoryLimit),
      sparse_({}, rule, threads, memoryLimit),
      hashLife_(rule, threads, memoryLimit) {}

// A soup has nothing twice. Whatever else is large was most likely built, and may be far smaller as a tree.
bool PlaneEngine::suitsTiles(const Cells& cells) {
    constexpr Bytes fewTiles{256 * Pattern::bytesPerTile.count};
    return cells.tree() == nullptr && cells.memory() <= fewTiles;
}

void PlaneEngine::restartOn(EngineKind kind) {
    sparse_.restartAt(generation());
    hashLife_.restartAt(generation());
    referee_ = Referee(kind);
    hasNoRival_ = false;
}

void PlaneEngine::seed(const Soup& soup, Size patch) {
    requireRoomFor(SoupPatch{soup, patch});
    clear();
    hashLife_.forget();
    sparse_.seed(soup, patch);
}

void PlaneEngine::apply(const Cells& cells, Ink ink) {
    if (onTiles() && !suitsTiles(cells) && sparse_.tileCount() == 0) restartOn(EngineKind::hashlife);
    if (onTiles() && cells.tree() != nullptr) handOver();
    hasNoRival_ = false;
    active().apply(cells, ink);
}

std::optional<double> PlaneEngine::countTiles() {
    if (onTiles()) return sparse_.tileCount();
    // HashLife steps each different tile once, so with many copies it wins whatever they do.
    const auto [all, different] = hashLife_.tileCounts();
    return all <= 3 * different + 16 && tilesCouldHold(all) ? std::optional{all} : std::nullopt;
}

// They need room to be stepped in, and to move.
bool PlaneEngine::tilesCouldHold(double tiles) {
    return sparse_.hasRoomForTiles(2 * tiles, 2 * tiles) &&
           BigRect(Rect::centred({coordinateLimit, coordinateLimit})).contains(hashLife_.extent());
}

bool PlaneEngine::handOver() {
    const Stopwatch watch;
    Engine& from = active();
    Engine& to = onTiles() ? static_cast<Engine&>(hashLife_) : sparse_;
    if (!onTiles() && !tilesCouldHold(hashLife_.tileCounts().all)) return false;
    from.releaseScratch();
    if (!onTiles() && hashLife_.memory().count > memoryLimit_.count / 8) hashLife_.forget();
    const bool failed = failureOf([&] {
                            to.restartAt(from.generation());
                            to.paint(from.readAll(), Ink::live);
                        }).has_value();
    (failed ? to : from).clear();
    if (!failed) referee_.change(watch.elapsed());
    return !failed;
}

BigInteger PlaneEngine::takeSlice(const BigInteger& wanted, Seconds budget) {
    if (!onTiles())
        hashLife_.limitLeaps(hasNoRival_ ? Forest::highestLevel
                                         : referee_.longestLeap([this] { return countTiles(); }));
    // Each leap is judged by itself.
    const BigInteger asked = onTiles() ? wanted : std::min(wanted, hashLife_.nextLeap(wanted));
    Advance result;
    try {
        result = active().advance(asked, onTiles() ? std::min(budget, referee_.slice()) : budget);
    } catch (const Refusal&) {
        if (std::exchange(hasNoRival_, true) || !handOver()) throw;
        return 0;
    }
    referee_.charge(result.cost);
    return result.done;
}

void PlaneEngine::judge(const BigInteger& slice, const BigInteger& remaining) {
    if (slice == 0 || hasNoRival_) return;
    steppedSincePicture_ = true;
    // Far beyond any pace's worth, and well within a double.
    const auto counted = [](const BigInteger& count) { return std::min(count.toDouble(), 1e100); };
    if (referee_.callsForChange(counted(slice), counted(remaining), [this] { return countTiles(); }))
        hasNoRival_ = !handOver();
    else if (referee_.isLosing() &&
             hashLife_.memory().count > Bytes::mebibytes(256).count + 4 * hashLife_.memoryToRead().count)
        hashLife_.forget();  // What it learns of chaos is of no further use.
}

Seconds PlaneEngine::work(const BigInteger& wanted, Seconds budget, BigInteger& done) {
    const Stopwatch watch;
    do {
        const BigInteger slice = takeSlice(wanted - done, budget - watch.elapsed());
        // Count it first: judging may run out of memory, with the cells already stepped.
        done = done + slice;
        judge(slice, wanted - done);
    } while (done < wanted && watch.elapsed() < budget);
    return watch.elapsed();
}

ViewImage PlaneEngine::render(const ViewRequest& request, Delivery delivery) {
    const Stopwatch watch;
    ViewImage image = active().render(request, delivery);
    // Whoever watches waits for the pictures too.
    if (std::exchange(steppedSincePicture_, false)) referee_.charge(watch.elapsed());
    return image;
}

}  // namespace lifescope
