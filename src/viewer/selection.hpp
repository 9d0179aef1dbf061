#pragma once

#include "viewer/pending_commands.hpp"

namespace lifescope {

/// The selected rectangle, and the commands that come of it. Its cells are the camera's, so on a torus they
/// may lie on any copy of the grid.
class Selection {
public:
    Selection(PendingCommands& commands, const Camera& camera) : commands_(commands), camera_(camera) {}

    [[nodiscard]] const std::optional<BigRect>& region() const { return region_; }
    void drop();
    /// For undoing and redoing, which move the cells back without it.
    void dropIfMoved();
    /// The box of all the live cells.
    void selectAll();

    /// A drag that begins inside it moves its cells, and any other selects afresh.
    void beginDrag(const BigPoint& cell);
    void dragTo(const BigPoint& cell);
    void endDrag();
    /// Call once a frame. A move is sent only when the last has been made, so that a slow one skips places.
    void keepUp();

    /// With nothing selected, it copies everything.
    void copy(command::Copy::Original original, std::function<void(const std::string& text)> done);
    /// These refuse if nothing is selected.
    void refill(std::optional<Soup> soup);
    void shrink();
    void nudge(Point step);
    /// About its middle.
    void transform(Symmetry symmetry);

private:
    /// A drag that moves the cells.
    struct Carry {
        /// From the cell under the pointer to the region's corner.
        BigPoint grip;
        command::Part part = command::Part::first;
    };

    [[nodiscard]] const BigRect& requireRegion() const;
    void span(const BigPoint& cell);
    void carryToPointer();
    void rearrange(const BigRect& goal, std::optional<Symmetry> symmetry,
                   command::Part part = command::Part::first);
    void narrowTo(std::optional<BigRect> within);

    PendingCommands& commands_;
    const Camera& camera_;
    std::optional<BigRect> region_;
    /// Where a drag that selects began.
    std::optional<BigPoint> anchor_;
    std::optional<Carry> carry_;
    BigPoint pointer_;
    bool moved_ = false;
};

}  // namespace lifescope
