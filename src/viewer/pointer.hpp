#pragma once

#include "viewer/editor.hpp"
#include "viewer/framing.hpp"

namespace lifescope {

/// What dragging does.
enum class Tool { pan, draw, select };

/// Turns the mouse into pans, zooms, strokes, selections and stamps.
class Pointer {
public:
    Pointer(const Camera& camera, Framing& framing, Editor& editor, Notices& notices)
        : camera_(camera), framing_(framing), editor_(editor), notices_(notices) {}

    /// Nothing means that it has left.
    void moveTo(std::optional<Pixels> pixel);
    /// With a stamp in hand, a click with the pan tool stamps it.
    void press(Tool tool);
    void release();
    void scroll(double notches) { framing_.zoomBy(notches / 2, pixel()); }

    /// The middle of the screen, if it has left.
    [[nodiscard]] Pixels pixel() const { return pixel_.value_or(pixelsOf(camera_.screen()) / 2.0); }
    [[nodiscard]] BigPoint cell() const { return camera_.cellAt(pixel()); }
    [[nodiscard]] bool drawing() const { return dragging_ == Tool::draw; }

private:
    const Camera& camera_;
    Framing& framing_;
    Editor& editor_;
    Notices& notices_;
    std::optional<Pixels> pixel_;
    std::optional<Tool> dragging_;
    double draggedFor_ = 0;
};

}  // namespace lifescope
