#pragma once

#include <future>

#include "core/transform.hpp"
#include "viewer/pending_commands.hpp"

namespace lifescope {

/// Strokes, the selection and the stamp, and the commands that come of them. Its cells are the camera's, so
/// on a torus they may lie on any copy of the grid.
class Editor {
public:
    /// It waits so long for a stamp to be made, and then lets the frames go on without it.
    Editor(PendingCommands& commands, Notices& notices, const Camera& camera, Seconds patience)
        : commands_(commands), notices_(notices), camera_(camera), patience_(patience) {}

    /// What strokes draw.
    [[nodiscard]] State pen() const { return pen_; }
    void setPen(State state) { pen_ = state; }
    /// It erases if the first cell is in the pen's state.
    void beginStroke(const BigPoint& cell);
    void extendStroke(const BigPoint& cell);

    void beginSelection(const BigPoint& cell);
    void extendSelection(const BigPoint& cell);
    void dropSelection() { selection_.reset(); }
    [[nodiscard]] const std::optional<BigRect>& selection() const { return selection_; }
    /// These refuse if nothing is selected.
    void copySelection(command::Copy::Original original, std::function<void(const std::string& text)> done);
    void refillSelection(std::optional<Soup> soup);

    /// These put a pattern under the cursor, to be stamped any number of times.
    void hold(const Cells& cells);
    /// It says so if the text is for another rule than this.
    void paste(std::string text, const Rule& rule);
    void transformStamp(Symmetry symmetry);
    void dropStamp();
    /// About the cell (0, 0). Empty if nothing is held.
    [[nodiscard]] const Cells& stamp() const { return stamp_; }
    void stampAt(const BigPoint& cell);
    /// Whether a stamp is still being made.
    [[nodiscard]] bool busy() const { return coming_.valid(); }
    /// Takes up such a stamp if it is ready within this time, or refuses if it could not be made.
    void collectStamp(Seconds patience = {});

    void dropGlider(const BigPoint& cell);
    /// Returns the new heading, as in "north-east".
    std::string_view turnGlider();

private:
    struct NewStamp {
        Cells cells;
        Rule rule;
        std::string warning;
    };

    void makeStamp(std::function<NewStamp()> make);
    void requireStampReady();
    [[nodiscard]] const BigRect& requireSelection() const;

    PendingCommands& commands_;
    Notices& notices_;
    const Camera& camera_;
    Seconds patience_;

    BigPoint strokeEnd_;
    BigPoint selectionAnchor_;
    std::optional<BigRect> selection_;
    State pen_ = 1;
    Cells stamp_;
    Rule stampRule_;
    std::future<NewStamp> coming_;
    bool comingIsWanted_ = false;
    int gliderTurns_ = 0;
};

}  // namespace lifescope
