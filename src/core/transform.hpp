#pragma once

#include <functional>

#include "core/grid.hpp"
#include "core/pattern.hpp"

namespace lifescope {

[[nodiscard]] Pattern translated(const Pattern& pattern, Point offset);

/// Moved so that its bounds lie as a finite grid of their size would.
[[nodiscard]] Pattern centred(const Pattern& pattern);

/// The part of a tile at `index` that lies inside `region`.
[[nodiscard]] Pattern::Tile cropped(Pattern::Tile tile, Pattern::TileIndex index, const Rect& region);
[[nodiscard]] Pattern cropped(const Pattern& pattern, const Rect& region);

/// The bits of `pattern` that are not in `other`.
[[nodiscard]] Pattern without(const Pattern& pattern, const Pattern& other);

/// The cells of `pattern` that lie where `stencil` has any.
[[nodiscard]] Pattern under(const Pattern& pattern, const Pattern& stencil);

/// With each cell in another state, or empty.
[[nodiscard]] Pattern restated(const Pattern& pattern, const std::function<State(State)>& stateFor);

/// Cells of one rule, for another. States stay if they mean the same there; otherwise the live become 1, and
/// the rest are dropped.
[[nodiscard]] State converted(State state, const Rule& from, const Rule& to);
[[nodiscard]] Pattern converted(const Pattern& pattern, const Rule& from, const Rule& to);

/// The pattern as the grid holds it: carried across a torus's seams, or cut off at dead edges.
[[nodiscard]] Pattern fitted(const Pattern& pattern, const Grid& grid);

/// Rolled round a torus until the widest empty bands lie on its seams. On any other grid, as it is.
[[nodiscard]] Pattern clearOfSeams(const Pattern& pattern, const Grid& grid);

enum class Symmetry { flipLeftRight, flipUpDown, turnClockwise, turnAnticlockwise };

/// A flip or a turn about the cell (0, 0): where a step to the right goes, and where a step down does.
struct Orientation {
    Point right{1, 0};
    Point down{0, 1};

    /// Hexagons turn by a sixth, and are flipped as they are drawn.
    static Orientation of(Symmetry symmetry, Neighbourhood shape);
    constexpr Point operator()(Point cell) const {
        return {cell.x * right.x + cell.y * down.x, cell.x * right.y + cell.y * down.y};
    }
    /// The box around the image of a rectangle of cells.
    [[nodiscard]] Rect operator()(const Rect& cells) const;
};

[[nodiscard]] Pattern transformed(const Pattern& pattern, Symmetry symmetry,
                                  Neighbourhood shape = Neighbourhood::moore);

/// An unbroken line of cells, both ends included.
[[nodiscard]] Pattern line(Point from, Point to);

}  // namespace lifescope
