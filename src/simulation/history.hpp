#pragma once

#include "simulation/checkpoints.hpp"
#include "simulation/undo_list.hpp"

namespace lifescope {

/// The memory that History may take: 2 GiB, or a quarter of the machine's if that is less.
Bytes defaultHistoryBudget();

/// Where replaying begins.
struct ReplayStart {
    Change::Link change;
    Generation generation;
    /// None if the engine has them already.
    std::optional<Cells> cells;
};

/// Holds the timeline, the undo list and the checkpoints to one budget of memory. Checkpoints are the first
/// to go, and undoing a reseed needs none however large the grid.
class History {
public:
    History(World world, Bytes budget) : timeline(std::move(world)), budget_(budget) {}

    [[nodiscard]] Bytes memory() const { return {timeline.memory().count + checkpoints_.memory().count}; }
    void keepToBudget();
    /// Whether a checkpoint of about this size would fit. If so, makes room for it.
    bool makeRoom(Bytes size);
    void addCheckpoint(const Change::Link& change, const Generation& generation, Cells cells);
    void dropPresentCheckpoints() { checkpoints_.dropAllOf(timeline.origin()); }

    /// Whether the engine holds the timeline's present.
    enum class Present { held, lost };
    /// The nearest place from which a generation can be reached, with this link the last to have been made.
    [[nodiscard]] ReplayStart replayStartFor(const Change::Link& change, const Generation& generation,
                                             Present present) const;
    /// Timeline::record(), with a checkpoint for its shortcut if there is one worth keeping on disk.
    void record(Edit edit);

    Timeline timeline;
    UndoList undoList;

private:
    Checkpoints checkpoints_;
    Bytes budget_;
};

}  // namespace lifescope
