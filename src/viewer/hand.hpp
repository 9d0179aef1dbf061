#pragma once

#include "formats/pattern_file.hpp"
#include "viewer/pending_commands.hpp"

#include <future>

namespace lifescope {

/// The stamp under the cursor, which may be put down any number of times.
class Hand {
public:
    /// It waits so long for a stamp to be made, and then lets the frames go on without it.
    Hand(const Simulation& simulation, PendingCommands& commands, Notices& notices, Seconds patience)
        : simulation_(simulation), commands_(commands), notices_(notices), patience_(patience) {}

    // A pattern for another rule brings that to an empty world. In any other, it says so.

    /// If it has a position, it is held by the cell (0, 0), and otherwise by its middle.
    void hold(PatternFile file);
    void paste(std::string text);
    void load(std::string path);
    void drop();

    /// About the cell (0, 0). Empty if nothing is held.
    [[nodiscard]] const Cells& stamp() const { return stamp_.cells; }
    [[nodiscard]] bool empty() const { return stamp().empty() && !busy(); }
    void transform(Symmetry symmetry);
    /// By a generation. A ship moves on as it would.
    void stepPhase();
    /// Away from the cursor.
    void nudge(Point step) { stamp_.at = stamp_.at + step; }
    [[nodiscard]] Blend blend() const { return stamp_.blend; }
    void setBlend(Blend blend) { stamp_.blend = blend; }

    /// What a click on the cell would do.
    [[nodiscard]] command::Stamp stampFor(const BigPoint& cell) const;
    void stampAt(const BigPoint& cell);

    /// Whether a stamp is still being made.
    [[nodiscard]] bool busy() const { return coming_.valid(); }
    /// Takes up such a stamp if it is ready within this time, or refuses if it could not be made.
    void collect(Seconds patience = {});

private:
    void make(std::function<PatternFile()> maker);
    enum class Grip { middle, origin };
    void takeUp(const std::function<PatternFile()>& reader, Grip grip = Grip::middle);
    /// Makes another stamp from this one.
    void alter(std::function<Pattern(const Pattern&)> change, const Rule& rule);
    void requireReady();

    const Simulation& simulation_;
    PendingCommands& commands_;
    Notices& notices_;
    Seconds patience_;
    /// Its place is counted from the cursor.
    command::Stamp stamp_;
    /// Of the next phase, under a rule that flashes.
    Rule::Parity parity_ = Rule::Parity::even;
    std::future<PatternFile> coming_;
    bool comingIsWanted_ = false;
};

}  // namespace lifescope
