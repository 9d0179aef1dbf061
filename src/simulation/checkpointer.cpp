#include "simulation/checkpointer.hpp"

namespace lifescope {

void Checkpointer::restart(const Engine& engine) {
    copy_.reset();
    steppedFor_ = {};
    if (std::exchange(grid_, engine.grid()) != engine.grid() || !engine.grid().finite()) lastCost_.reset();
}

bool Checkpointer::claim(const Engine& engine, Need need) {
    constexpr double guessedBytesPerSecond = 1e9;
    constexpr double steppingPerCheckpoint = 30;
    const Seconds cost = lastCost_.value_or(
        Seconds{2 * static_cast<double>(engine.memoryToRead().count) / guessedBytesPerSecond});
    if (steppedFor_ <= (need == Need::likely ? cost : std::max(Seconds{0.02}, steppingPerCheckpoint * cost)))
        return false;
    steppedFor_ = {};
    return history_.makeRoom(engine.memoryToRead());
}

void Checkpointer::take(EngineHost& engine, const Progress& progress) try {
    const Stopwatch watch;
    Cells cells = CellReader(engine).finish(progress);
    if (engine.facts().couldStepFrom(cells))
        history_.addCheckpoint(history_.timeline.change(), engine.facts().generation(), std::move(cells));
    lastCost_ = watch.elapsed();
} catch (const std::bad_alloc&) {
    // The world can do without it.
}

void Checkpointer::takeIfDue(EngineHost& engine, Need need, const Progress& progress) {
    if (claim(engine.facts(), need)) take(engine, progress);
}

void Checkpointer::tend(EngineHost& engine, const Progress& progress) {
    // If reading fails, it is dropped.
    std::unique_ptr<Copy> copy = std::move(copy_);
    if (!copy) {
        if (!claim(engine.facts(), Need::routine)) return;
        auto twin = engine.quickCopy();
        if (!twin) return take(engine, progress);
        copy =
            std::make_unique<Copy>(std::move(twin), history_.timeline.change(), engine.facts().generation());
    }
    const Stopwatch watch;
    copy->reader.readSome();
    copy->cost += watch.elapsed();
    if (!copy->reader.done()) {
        copy_ = std::move(copy);
        return;
    }
    history_.addCheckpoint(copy->change, copy->generation, copy->reader.finish(progress));
    lastCost_ = copy->cost;
}

}  // namespace lifescope
