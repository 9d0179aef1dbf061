#pragma once

#include "window/widgets.hpp"

namespace lifescope {

float statusLineHeight();
void showStatusLine(const WidgetContext& context, Lit panel, Lit recording);

/// The notice, and the progress of a long job, centred in the leftmost `width` of the window.
void showMessages(const WidgetContext& context, float width);

void showHelp(bool& shown);

}  // namespace lifescope
