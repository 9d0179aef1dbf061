#pragma once

#include "simulation/commands.hpp"
#include "simulation/drawing_keeper.hpp"
#include "simulation/live_world.hpp"

namespace lifescope {

/// What each command means: the edits in edit_commands.cpp, and the questions in inquiry_commands.cpp. It
/// also tells the keeper of every change in what is unsaved.
class CommandRunner {
public:
    CommandRunner(LiveWorld& world, DrawingKeeper& keeper) : world_(world), keeper_(keeper) {}

    /// Blocks until it is done. A refusal is part of the outcome.
    Outcome run(const Command& command, const Progress& progress);

private:
    void perform(const command::Open& open);
    void perform(const command::OpenClipboard& open);
    void perform(const command::Begin& begin);
    void perform(const command::Restore& restore);
    void perform(const command::Reseed& reseed);
    void perform(const command::Clear& clear);
    void perform(const command::Reshape& reshape);
    void perform(const command::Stamp& stamp);
    void perform(const command::Stroke& stroke);
    void perform(const command::Refill& refill);
    void perform(const command::Rearrange& rearrange);
    void perform(const command::Copy& copy);
    void perform(const command::Undo& undo);
    void perform(const command::Redo& redo);
    void perform(const command::Restart& restart);
    void perform(const command::StepForward& step);
    void perform(const command::StepBack& step);
    void perform(const command::Seek& seek);
    void perform(const command::Settle& settle);
    void perform(const command::Measure& measure);
    void perform(const command::Identify& question);
    void perform(const command::TakeCensus& question);
    void perform(const command::Save& save);
    void perform(const command::SwitchEngine& change);

    /// Leaps toward the goal, tells `arrived` of the moment left, and runs the rest of the way.
    void travel(const Moment& goal, const std::function<void(const Moment& left)>& arrived);
    /// The same, as a step that can be undone.
    void enter(const Moment& goal);

    /// The same for a world from outside, which the front end will want to frame.
    void arriveIn(World world, const std::filesystem::path& file = {});

    /// With no region, all of them. They are where the camera has the region.
    Cells cellsIn(const std::optional<BigRect>& region);
    [[nodiscard]] BigRect onGrid(const BigRect& region) const;
    /// Moved, and then as the grid holds them.
    [[nodiscard]] Cells placed(const Cells& cells, const BigPoint& offset) const;
    /// The world's cells that lie under these.
    Cells presentUnder(const Cells& cells);
    /// It joins the step of the undo list that is open, if one is.
    void replace(const Cells& old, const Cells& wanted);

    LiveWorld& world_;
    DrawingKeeper& keeper_;
    /// Those of the command in hand.
    Progress progress_;
    Outcome outcome_;

    /// What the last Rearrange set down. It holds for as long as the cells stay at that revision.
    struct Load {
        BigRect region;
        std::uint64_t revision = 0;
        /// Counted from the region's corner.
        Cells cells;
        /// Where the grid holds them.
        Cells covered;
    };
    std::optional<Load> load_;
    Ink strokeInk_ = Ink::live;
    bool undoStepIsOpen_ = false;
};

}  // namespace lifescope
