#pragma once

#include "core/transform.hpp"
#include "viewer/camera.hpp"
#include "viewer/session.hpp"

namespace lifescope {

/// What the pointer does to the cells: strokes, the selection, and the stamp.
/// Its cells are the camera's, so on a torus they may lie on any copy of the grid.
class Editor {
public:
    explicit Editor(Session& session) : session_(session) {}

    /// It erases if the first cell is alive.
    void beginStroke(Point cell);
    void extendStroke(Point cell);

    void beginSelection(Point cell);
    void extendSelection(Point cell);
    void dropSelection() { selection_.reset(); }
    [[nodiscard]] const std::optional<Rect>& selection() const { return selection_; }
    /// These refuse if nothing is selected.
    void copySelection(std::function<void(const std::string& rle)> done);
    void refillSelection(std::optional<Soup> soup);

    /// Puts a pattern under the cursor, to be stamped any number of times.
    void hold(const Pattern& cells);
    void dropStamp() { stamp_ = {}; }
    /// About the cell (0, 0). Empty if nothing is held.
    [[nodiscard]] const Pattern& stamp() const { return stamp_; }
    void transformStamp(Symmetry symmetry);
    void stampAt(Point cell) { place(stamp_, cell); }

    void dropGlider(Point cell);
    /// Returns the new heading, as in "north-east".
    std::string_view turnGlider();

private:
    /// Refuses a pattern that would lose cells to a dead edge, or lap itself on a torus.
    void place(const Pattern& cells, Point centre);
    [[nodiscard]] Rect requireSelection() const;

    Session& session_;
    Point strokeEnd_;
    Ink ink_ = Ink::live;
    Point selectionAnchor_;
    std::optional<Rect> selection_;
    Pattern stamp_;
    int gliderTurns_ = 0;
};

}  // namespace lifescope
