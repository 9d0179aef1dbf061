#pragma once

#include "core/cells.hpp"
#include "engines/simd/workers.hpp"

namespace lifescope {

/// The same cells as Cells::expanded() gives, for the engines of the plane to start from.
Cells sown(const SoupPatch& patch, ThreadCount threads);

}  // namespace lifescope
