#pragma once

#include "viewer/pending_commands.hpp"

namespace lifescope {

/// Strokes and dropped gliders. Its cells are the camera's, so on a torus they may lie on any copy of the
/// grid.
class Pen {
public:
    explicit Pen(PendingCommands& commands) : commands_(commands) {}

    /// What strokes draw.
    [[nodiscard]] State state() const { return state_; }
    void setState(State state) { state_ = state; }
    /// It erases if the first cell is in the pen's state.
    void beginStroke(const BigPoint& cell);
    void extendStroke(const BigPoint& cell);

    void dropGlider(const BigPoint& cell);
    /// Returns the new heading, as in "north-east".
    std::string_view turnGlider();

private:
    PendingCommands& commands_;
    BigPoint strokeEnd_;
    State state_ = 1;
    int gliderTurns_ = 0;
};

}  // namespace lifescope
