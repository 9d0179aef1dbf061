#pragma once

#include "window/widgets.hpp"

namespace lifescope {

/// The outlines of the selection and of what has been found; and the stamp's ghost, over what would come of
/// it.
void showEditing(Viewer& viewer);

}  // namespace lifescope
