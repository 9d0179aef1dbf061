#pragma once

#include <filesystem>
#include <functional>

#include "viewer/history.hpp"
#include "viewer/job_queue.hpp"

namespace lifescope {

using EngineMaker = std::function<std::unique_ptr<Engine>(EngineKind, const Grid&, const Rule&)>;

/// The memory that History may take: 2 GiB, or a quarter of the machine's if that is less.
Bytes defaultHistoryBudget();

/// A world in an engine, with its history. Everything that changes the world goes through here.
///
/// A command only joins the queue; work() carries it out, and passes on its refusal if it has one. A command
/// that is refused changes nothing.
class Session {
public:
    /// Whether an edit is undone by itself or with the one before, as the parts of one stroke are.
    enum class Undo { separately, withPrevious };

    /// Each counts up. A picture of the world is good while all stay the same.
    struct Revision {
        /// Any change of the cells.
        std::uint64_t cells = 0;
        /// Any but a step forward.
        std::uint64_t edits = 0;
        /// A leap to an unrelated state, or to another engine.
        std::uint64_t leaps = 0;
        /// A change of timeline to one that did not begin with the same world.
        std::uint64_t worlds = 0;
        /// A world that came from a file.
        std::uint64_t arrivals = 0;

        bool operator==(const Revision&) const = default;
    };

    Session(EngineMaker maker, EngineKind kind, World world, Bytes historyBudget = defaultHistoryBudget());

    [[nodiscard]] Engine& engine() const { return *engine_; }
    [[nodiscard]] const Grid& grid() const { return engine_->grid(); }
    [[nodiscard]] EngineKind requestedEngine() const { return kind_; }
    [[nodiscard]] Generations generation() const { return history_.now().generation; }
    [[nodiscard]] const History& history() const { return history_; }
    [[nodiscard]] const Revision& revision() const { return revision_; }
    [[nodiscard]] JobQueue& jobs() { return jobs_; }
    [[nodiscard]] const JobQueue& jobs() const { return jobs_; }
    /// The present state, without its cells.
    [[nodiscard]] World outline() const;

    /// Like Engine::advance(), and only while the queue is idle. Edits in the timeline's future are made
    /// again when their generation comes.
    Advance advance(Generations wanted, Seconds budget);
    /// Replaces an engine that is lost(), and replays the history to where it was. Returns whether a command
    /// was cut short.
    bool recover();
    [[nodiscard]] bool isRecovering() const { return recoveringTo_.has_value(); }

    /// The world is asked for when its turn comes, so that it can build on the state then.
    void replace(std::function<World()> world);
    void resume(Story story, std::function<void()> done);
    void open(std::string path);
    void save(std::filesystem::path path, std::function<void()> done);
    /// Keeps the cells and the generation. If the cells would not fit, it refuses.
    void reshape(const Grid& grid, const Rule& rule);
    void switchEngine(EngineKind kind);

    /// The cells may lie beyond the grid; see fitted().
    void paint(Pattern cells, Ink ink, Undo undo = Undo::separately);
    /// Replaces a region with the cells that a soup gives it, or with none.
    void refill(const Rect& region, std::optional<Soup> soup);
    void read(const Rect& region, std::function<void(const Pattern&)> done);

    void undo();
    void redo();
    void restart();
    void stepForward();
    void stepBack();
    /// Forwards or back, though not to before the timeline's start. Any later command cuts it short.
    void seek(Generations generation);

private:
    using Moment = History::Moment;

    Job replacing(std::function<World()> world);
    Job arriving(Moment goal, std::function<void()> done);
    Job opening(std::string path);
    Job saving(std::filesystem::path path, std::function<void()> done);
    Job reshaping(Grid grid, Rule rule);
    Job switchingEngine(EngineKind kind);
    Job painting(Pattern cells, Ink ink, Undo undo);
    Job refilling(Rect region, std::optional<Soup> soup);
    Job reading(Rect region, std::function<void(const Pattern&)> done);
    /// Reads from the copy, if there is one, and else from the engine, which must then stand still.
    Job checkpointing(std::unique_ptr<Engine> copy = nullptr);
    Job recovering();

    /// The goal of most journeys depends on the present, and so is settled only when their turn comes.
    enum class Journey { command, undo, redo, restart, seek, stepForward, stepBack };
    [[nodiscard]] Moment goalOf(Journey journey, const Moment& given) const;
    Job travelling(Journey journey, Moment given);
    Job loading(const History::Departure& departure);
    Job replaying(Generations goal);
    Job applying(Edit edit, Undo undo);
    void passDueEdits();
    Advance advanceEngine(Generations wanted, Seconds budget);
    [[nodiscard]] bool checkpointIsDue() const;
    [[nodiscard]] Seconds checkpointCost() const;

    EngineMaker maker_;
    EngineKind kind_;
    History history_;
    std::unique_ptr<Engine> engine_;
    Revision revision_;
    /// The time spent stepping since the last checkpoint, and what that one took.
    Seconds steppedFor_{};
    std::optional<Seconds> lastCheckpointCost_;
    /// Whether the stroke in progress has its entry in the undo list yet.
    bool strokeRemembered_ = false;
    /// Where a recovery is bound for, in case the device is lost again on the way.
    std::optional<History::Moment> recoveringTo_;
    /// A checkpoint that is read a little at each advance().
    std::optional<Job> copying_;
    /// Last, so that its jobs are gone before anything that they use.
    JobQueue jobs_;
};

}  // namespace lifescope
