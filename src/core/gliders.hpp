#pragma once

#include "core/pattern.hpp"

namespace lifescope {

/// The smallest rectangle around the live cells other than gliders that fly clear of the rest. If there are
/// no others, around the gliders.
Rect boundsWithoutGliders(const Pattern& cells);

}  // namespace lifescope
