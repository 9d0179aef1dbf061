#pragma once

#include <filesystem>

#include <atomic>
#include <memory>

#include "simulation/drawing.hpp"

namespace lifescope {

struct Change;

/// The file that a world came from, or was last saved to.
struct FileInHand {
    /// Empty if there is none.
    std::filesystem::path path;
    std::filesystem::file_time_type written;
    /// The link whose cells it has, or had at some generation.
    std::weak_ptr<const Change> change;

    /// As it is now. A stream is no file to go back to.
    static FileInHand at(const std::filesystem::path& path, std::weak_ptr<const Change> change);
    [[nodiscard]] bool changedByOthers() const;
};

/// A link in the chain that leads from a world, through each edit made to it, to the present. Undoing and
/// editing again branches the chain. Links are shared, with other threads too.
struct Change {
    using Link = std::shared_ptr<const Change>;

    /// Null in the first link, whose edit has a generation and no cells.
    Link previous;
    std::shared_ptr<const World> origin;
    /// The origin, or the same world just before the first edit if that spares a long replay.
    std::shared_ptr<const World> drawnOn;
    Edit edit;
    /// Whether there is work in it, or before it, that no file has. It is the simulation's thread's alone.
    mutable bool unsaved = false;
    /// Shared by every link that comes of the same world. This too is the simulation's thread's alone.
    std::shared_ptr<FileInHand> file;
    /// Keeps the link's memory on the books for as long as it lives.
    std::shared_ptr<void> charge;

    Change() = default;
    Change(const Change&) = delete;
    Change& operator=(const Change&) = delete;
    ~Change();

    [[nodiscard]] Drawing drawing() const;
};

/// The links after `earlier`, up to and including `later`; the last first.
std::vector<Change::Link> changesBetween(const Change::Link& earlier, Change::Link later);

/// A generation of a chain, after any edits made at it.
struct Moment {
    /// The chain's end, which may lie in the moment's future.
    Change::Link last;
    Generation generation;
    /// The furthest that the chain has run.
    Generation frontier;
    DrawingId drawing{};

    /// The latest link that is not in its future.
    [[nodiscard]] Change::Link change() const;
};

/// Where the world is in time, and how it came to be there. It knows nothing of engines.
class Timeline {
public:
    explicit Timeline(World world);

    [[nodiscard]] const Moment& now() const { return now_; }
    /// The latest link whose edit has been made.
    [[nodiscard]] const Change::Link& change() const { return change_; }
    [[nodiscard]] const World& origin() const { return *change_->origin; }
    /// Of all the links that anything still holds.
    [[nodiscard]] Bytes memory() const { return {*charged_}; }

    // These make a moment to travel to, and leave the present as it is.
    [[nodiscard]] Moment at(const Generation& generation) const {
        return {now_.last, generation, now_.frontier, now_.drawing};
    }
    [[nodiscard]] Moment begin(World world);
    /// A world made from the present one, so that unsaved work goes with it.
    [[nodiscard]] Moment derive(World world);
    /// Its last edit.
    [[nodiscard]] Moment resume(Drawing drawing);
    /// The first generation, with the edits made at it, and nothing after.
    [[nodiscard]] Moment start();

    /// Says that the world has been stepped to here.
    void reach(const Generation& generation);
    /// Ends the chain here, with this edit. `shortcut` is for Change::drawnOn, if it is the first.
    void record(Edit edit, std::optional<World> shortcut);
    /// An edit in the future, if there is one. Once made again, it is passed with passNextEdit().
    [[nodiscard]] const Edit* nextEdit() const { return future_.empty() ? nullptr : &future_.back()->edit; }
    void passNextEdit();

    /// The edits to take back, the last first, if that is all it takes to reach the goal.
    [[nodiscard]] std::vector<const Edit*> editsBackTo(const Moment& goal) const;
    /// Says that the world is now on the goal's chain, just after this link and at this generation.
    void moveToward(const Moment& goal, Change::Link change, const Generation& generation);
    void moveTo(const Moment& goal) { moveToward(goal, goal.change(), goal.generation); }

private:
    [[nodiscard]] std::shared_ptr<Change> newChange(Edit edit, Bytes more);
    [[nodiscard]] Change::Link firstChange(World world, bool unsaved,
                                           std::shared_ptr<FileInHand> file = std::make_shared<FileInHand>());
    [[nodiscard]] Change::Link append(Change::Link previous, Edit edit, std::optional<World> shortcut);
    /// The drawing that goes on if the chain is cut after this link. What is cut off stays in the old one.
    [[nodiscard]] DrawingId drawingIfCutAt(const Change::Link& change);
    [[nodiscard]] DrawingId newDrawing() { return DrawingId{++drawings_}; }

    std::shared_ptr<std::atomic<std::uint64_t>> charged_ = std::make_shared<std::atomic<std::uint64_t>>();
    std::uint64_t drawings_ = 0;
    Moment now_;
    Change::Link change_;
    /// The links after change_, the last first.
    std::vector<Change::Link> future_;
};

}  // namespace lifescope
