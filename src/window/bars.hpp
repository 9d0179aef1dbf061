#pragma once

#include "viewer/drawing_offer.hpp"
#include "window/widgets.hpp"

namespace lifescope {

// Small windows that come and go over the cells.

/// Centred in the leftmost `width` of the window.
void showOffer(DrawingOffer& offer, float width);

/// The notice, and the progress of a long job, centred likewise.
void showMessages(const WidgetContext& context, float width);
/// Buttons for the stamp that is held, or else for the selection.
void showEditingBar(const WidgetContext& context, ImVec2 bottomCentre);

/// Where the cursor is, and how large the selection and the pattern are.
void showMeasures(Viewer& viewer);

}  // namespace lifescope
