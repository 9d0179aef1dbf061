#include "simulation/history.hpp"

#include "platform/memory.hpp"

namespace lifescope {

Bytes defaultHistoryBudget() {
    return std::min(Bytes::mebibytes(2048), Bytes{machineMemory().count / 4});
}

void History::keepToBudget() {
    constexpr std::size_t mostCheckpoints = 128;
    while (checkpoints_.size() > (memory() > budget_ ? 0 : mostCheckpoints))
        checkpoints_.dropOne(timeline.origin());
    while (memory() > budget_ && undoList.forgetOldest()) {
    }
}

bool History::makeRoom(Bytes size) {
    const Bytes needed{timeline.memory().count + size.count};
    if (needed > budget_) return false;
    while (Bytes{needed.count + checkpoints_.memory().count} > budget_)
        checkpoints_.dropOne(timeline.origin());
    return true;
}

void History::addCheckpoint(const Change::Link& change, const Generation& generation, Cells cells) {
    checkpoints_.add(change, generation, std::move(cells));
    keepToBudget();
}

ReplayStart History::replayStartFor(const Change::Link& change, const Generation& generation,
                                    Present present) const {
    const Generation& now = timeline.now().generation;
    const Generation* limit = &generation;
    for (const Change::Link* link = &change;; link = &(*link)->previous) {
        const auto* checkpoint = checkpoints_.latest(*link, *limit);
        if (present == Present::held && *link == timeline.change() && now <= *limit &&
            (checkpoint == nullptr || checkpoint->generation <= now))
            return {*link, now};
        if (checkpoint != nullptr) return {*link, checkpoint->generation, checkpoint->cells};
        limit = &(*link)->edit.generation;
        if (!(*link)->previous) return {*link, *limit, (*link)->origin->cells};
    }
}

void History::record(Edit edit) {
    const World& origin = timeline.origin();
    const auto* checkpoint = checkpoints_.latest(timeline.change(), edit.generation);
    std::optional<World> shortcut;
    if (checkpoint != nullptr &&
        checkpoint->cells.memory() <= std::max(Bytes::mebibytes(4), origin.cells.memory()))
        shortcut = {origin.grid, origin.rule, checkpoint->generation, origin.notes, checkpoint->cells};
    timeline.record(std::move(edit), std::move(shortcut));
}

}  // namespace lifescope
