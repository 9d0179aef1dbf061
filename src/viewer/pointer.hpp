#pragma once

#include "viewer/framing.hpp"
#include "viewer/hand.hpp"
#include "viewer/pen.hpp"
#include "viewer/selection.hpp"

namespace lifescope {

/// What dragging does.
enum class Tool { pan, draw, select };

/// Turns the mouse into pans, zooms, strokes, selections and stamps.
class Pointer {
public:
    Pointer(const Camera& camera, Framing& framing, Pen& pen, Selection& selection, Hand& hand,
            Notices& notices)
        : camera_(camera),
          framing_(framing),
          pen_(pen),
          selection_(selection),
          hand_(hand),
          notices_(notices) {}

    /// Nothing means that it has left.
    void moveTo(std::optional<Pixels> pixel);
    /// With a stamp in hand, a click with the pan tool stamps it.
    void press(Tool tool);
    void release();
    void scroll(double notches) { framing_.zoomBy(notches / 2, pixel()); }

    /// The middle of the screen, if it has left.
    [[nodiscard]] Pixels pixel() const { return pixel_.value_or(pixelsOf(camera_.screen()) / 2.0); }
    [[nodiscard]] BigPoint cell() const { return camera_.cellAt(pixel()); }
    [[nodiscard]] bool present() const { return pixel_.has_value(); }
    [[nodiscard]] bool drawing() const { return dragging_ == Tool::draw; }

private:
    const Camera& camera_;
    Framing& framing_;
    Pen& pen_;
    Selection& selection_;
    Hand& hand_;
    Notices& notices_;
    std::optional<Pixels> pixel_;
    std::optional<Tool> dragging_;
    double draggedFor_ = 0;
};

}  // namespace lifescope
