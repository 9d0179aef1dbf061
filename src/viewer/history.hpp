#pragma once

#include <deque>
#include <memory>

#include "core/world.hpp"

namespace lifescope {

/// Cells changed by hand at one generation.
struct Edit {
    Generations generation;
    Pattern added;
    Pattern removed;

    bool operator==(const Edit&) const = default;
};

/// A world and the edits made to it. Life is deterministic, so that is enough to get any generation back.
struct Story {
    World origin;
    std::vector<Edit> edits;

    bool operator==(const Story&) const = default;
};

/// Remembers how every state came about, so that any can be made again: it knows nothing of engines.
///
/// A timeline is a chain of chapters. The first begins with a world, and each later one with an edit; undoing
/// and editing again branches the chain. Checkpoints only save replaying, so they are the first to go when
/// memory is short, and undoing a reseed needs none however large the grid.
class History {
public:
    struct Chapter {
        std::shared_ptr<Chapter> previous;
        std::shared_ptr<const World> origin;
        /// In a first chapter, no cells.
        Edit edit;
        bool saved = false;
        /// It, or one that follows from it, has been saved.
        bool leadsToSave = false;
        /// Keeps the chapter's memory on the books for as long as it lives.
        std::shared_ptr<void> charge;

        Chapter() = default;
        Chapter(const Chapter&) = delete;
        Chapter& operator=(const Chapter&) = delete;
        ~Chapter();
    };

    /// A generation of a timeline, after any edits made at it.
    struct Moment {
        std::shared_ptr<Chapter> lastChapter;
        Generations generation;
        /// The furthest that the timeline has run.
        Generations frontier;
    };

    /// Where to start replaying from to reach a moment.
    struct Departure {
        enum class From { present, checkpoint, origin } from = From::origin;
        std::shared_ptr<Chapter> chapter;
        Generations generation;
        std::shared_ptr<const Pattern> checkpoint;
    };

    History(World world, Bytes budget);

    [[nodiscard]] const Moment& now() const { return now_; }
    [[nodiscard]] const World& origin() const { return *chapter_->origin; }
    [[nodiscard]] Bytes budget() const { return budget_; }
    [[nodiscard]] Bytes memory() const;

    /// The start of a new timeline, to travel to.
    [[nodiscard]] Moment begin(World world);
    /// The end of a story told anew.
    [[nodiscard]] Moment begin(Story story);
    /// The present timeline's first generation, with the edits made at it, and nothing after.
    [[nodiscard]] Moment start() const;

    void advance(Generations count);
    /// Ends the present timeline here, with this edit.
    void record(Edit edit);
    /// An edit in the timeline's future, if there is one. Once made, it is passed with passNextEdit().
    [[nodiscard]] const Edit* nextEdit() const { return future_.empty() ? nullptr : &future_.back()->edit; }
    void passNextEdit();

    enum class Present { held, lost };
    [[nodiscard]] Departure departureFor(const Moment& goal, Present present = Present::held) const;
    /// The edits to take back, latest first, if that is all it takes to reach the goal.
    [[nodiscard]] std::vector<const Edit*> editsBackTo(const Moment& goal) const;
    /// Says that the engine now holds the departure's state, on the goal's timeline.
    void depart(const Departure& departure, const Moment& goal);
    /// Says that the engine now holds the goal itself.
    void arrive(const Moment& goal);

    void remember(Moment before);
    [[nodiscard]] const Moment* undoGoal() const { return undo_.empty() ? nullptr : &undo_.back(); }
    [[nodiscard]] const Moment* redoGoal() const { return redo_.empty() ? nullptr : &redo_.back(); }
    void undone(Moment left);
    void redone(Moment left);

    /// Whether a checkpoint of about this size would fit the budget. If so, makes room for it.
    bool makeRoom(Bytes size);
    void addCheckpoint(const Moment& moment, Pattern cells);

    void markSaved();
    /// The latest timeline whose last edit has not been saved.
    [[nodiscard]] std::optional<Story> unsavedWork() const;
    /// Whether the edits up to this moment have gone into a file, or are part of unsavedWork().
    [[nodiscard]] bool outlasts(const Moment& moment) const;

private:
    struct Checkpoint {
        std::weak_ptr<Chapter> chapter;
        /// The chapter's, and good for as long as that is.
        const World* world = nullptr;
        Generations generation;
        std::shared_ptr<const Pattern> cells;
    };

    static std::shared_ptr<Chapter> chapterOf(const Moment& moment);
    std::shared_ptr<Chapter> append(std::shared_ptr<Chapter> previous, Edit edit);
    std::shared_ptr<void> charge(Bytes size);
    [[nodiscard]] const Checkpoint* latestCheckpoint(const std::shared_ptr<Chapter>& chapter,
                                                     Generations limit) const;
    [[nodiscard]] const Chapter* lastUnsaved() const;
    void thinCheckpoints();
    void keepToBudget();

    Bytes budget_;
    std::shared_ptr<Bytes> charged_ = std::make_shared<Bytes>();
    Moment now_;
    /// The one that now_ is in, and those after it, the last first.
    std::shared_ptr<Chapter> chapter_;
    std::vector<std::shared_ptr<Chapter>> future_;
    std::deque<Moment> undo_;
    std::vector<Moment> redo_;
    /// The oldest first.
    std::vector<Checkpoint> checkpoints_;
};

}  // namespace lifescope
