#pragma once

#include "core/cells.hpp"

/// What transform.hpp does for tiles, for cells in any form and at any distance. A tree is never expanded.
namespace lifescope {

[[nodiscard]] Cells translated(const Cells& cells, const BigPoint& offset);
[[nodiscard]] Cells centred(const Cells& cells);
[[nodiscard]] Cells without(const Cells& cells, const Cells& other);
[[nodiscard]] Cells under(const Cells& cells, const Cells& stencil);
[[nodiscard]] Cells converted(const Cells& cells, const Rule& from, const Rule& to);

}  // namespace lifescope
