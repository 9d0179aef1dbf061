#pragma once

#include "core/grid.hpp"
#include "core/pattern.hpp"

namespace lifescope {

[[nodiscard]] Pattern translated(const Pattern& pattern, Point offset);

/// Moved so that its bounds lie as a finite grid of their size would.
[[nodiscard]] Pattern centred(const Pattern& pattern);

/// The part of a tile at `index` that lies inside `region`.
[[nodiscard]] Pattern::Tile cropped(Pattern::Tile tile, Pattern::TileIndex index, const Rect& region);
[[nodiscard]] Pattern cropped(const Pattern& pattern, const Rect& region);

/// The cells of `pattern` that are not in `other`.
[[nodiscard]] Pattern without(const Pattern& pattern, const Pattern& other);

/// The pattern as the grid holds it: carried across a torus's seams, or cut off at dead edges.
[[nodiscard]] Pattern fitted(const Pattern& pattern, const Grid& grid);

enum class Symmetry { flipLeftRight, flipUpDown, turnClockwise, turnAnticlockwise };

/// Flipped or turned about the cell (0, 0).
[[nodiscard]] Pattern transformed(const Pattern& pattern, Symmetry symmetry);

/// An unbroken line of cells, both ends included.
[[nodiscard]] Pattern line(Point from, Point to);

}  // namespace lifescope
