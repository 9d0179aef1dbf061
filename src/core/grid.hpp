#pragma once

#include <vector>

#include "core/big_geometry.hpp"
#include "core/bits.hpp"
#include "core/names.hpp"
#include "core/rule.hpp"

namespace lifescope {

namespace glsl {
#define FUNCTION inline
#include "shaders/gluing.glsl"
#undef FUNCTION
}  // namespace glsl

/// A Klein bottle has its top and bottom joined in a mirror; on its side, its left and right.
enum class Topology { torus, bounded, infinite, klein, kleinOnItsSide, crossSurface, sphere };

inline constexpr auto topologyNames =
    std::to_array<Named<Topology>>({{"torus", Topology::torus},
                                    {"bounded", Topology::bounded},
                                    {"infinite", Topology::infinite},
                                    {"klein", Topology::klein},
                                    {"klein-sideways", Topology::kleinOnItsSide},
                                    {"cross-surface", Topology::crossSurface},
                                    {"sphere", Topology::sphere}});

/// The space that cells live in. The default is the infinite plane.
struct Grid {
    static constexpr Coordinate longestSide = Coordinate{1} << 30;

    Topology topology = Topology::infinite;
    /// A side of 0 has no end. With one such, a torus is a tube, and a bounded grid a strip.
    Size size;
    /// For a torus: how far along its top or its side one moves, in crossing it.
    Point shift;

    bool operator==(const Grid&) const = default;
    [[nodiscard]] constexpr bool finite() const { return size.width != 0 && size.height != 0; }
    [[nodiscard]] constexpr bool hasDeadEdges() const { return topology == Topology::bounded; }
    [[nodiscard]] constexpr bool glued() const { return topology != Topology::infinite && !hasDeadEdges(); }
    /// Whether its copies lie in plain rows and columns, so that a view or a stamp may cross a seam.
    [[nodiscard]] constexpr bool wraps() const { return topology == Topology::torus && shift == Point{}; }

    [[nodiscard]] constexpr Rect bounds() const { return Rect::centred(sizeOr(2 * coordinateLimit)); }
    /// The part of a region that is on the grid. For trees, the plane goes on past bounds().
    [[nodiscard]] BigRect clipped(const BigRect& region) const {
        return *this == Grid{} ? region : region.intersected(bounds());
    }
    /// With this length for each side that has no end.
    [[nodiscard]] constexpr Size sizeOr(Coordinate endless) const {
        return {size.width != 0 ? size.width : endless, size.height != 0 ? size.height : endless};
    }
    /// Where density squares, soups and engines count from: the top-left cell, or 0 along an endless side.
    [[nodiscard]] constexpr Point anchor() const { return Rect::centred(size).corner(); }

    /// If it wraps, the same cell inside bounds(). Otherwise, the cell itself.
    template <class Number = Coordinate>
    [[nodiscard]] constexpr PointOf<Number> wrapped(const PointOf<Number>& cell) const {
        if (!wraps()) return cell;
        const auto along = [](const Number& place, Coordinate first, Coordinate side) {
            return side == 0 ? place : modulo(place - first, side) + first;
        };
        return {along(cell.x, anchor().x, size.width), along(cell.y, anchor().y, size.height)};
    }

    /// A part of a region that lies inside bounds(), and how far it was moved to get there.
    struct Piece {
        Rect cells;
        Point moved;
    };
    /// Where the cells of a region are held. If the grid wraps, the region must be no larger than it.
    [[nodiscard]] std::vector<Piece> piecesOf(const Rect& region) const;

    /// It means nothing unless the grid is glued.
    [[nodiscard]] glsl::Gluing gluing() const;
    /// Whether the cells beyond a side are in the same row, and those beyond the top in the same column.
    [[nodiscard]] bool joinsSidesStraight() const { return !gluing().mirrorsY && shift.y == 0; }
    [[nodiscard]] bool joinsEndsStraight() const { return !gluing().mirrorsX && shift.x == 0; }
    /// Whether copies of the cells beyond its seams stay true when they are stepped. If not, a halo is good
    /// for one generation.
    [[nodiscard]] bool allowsDeepHalos(const Rule& rule) const;

    /// On a glued grid, up to 64 cells from any place rightwards. read(cell) gives those from a cell of the
    /// grid, with anything past its edge. Both are counted from the anchor.
    [[nodiscard]] RowBits cellsFrom(Point place, auto read, Coordinate count = cellsPerWord) const {
        const glsl::Gluing glue = gluing();
        RowBits cells = 0;
        for (Coordinate done = 0; done < count;) {
            // A narrow grid would take a turn for each lap.
            if (done >= size.width && size.width != 0 && joinsSidesStraight()) {
                for (Coordinate lap = size.width; lap < count; lap *= 2) cells |= cells << lap;
                break;
            }
            const auto [x, y, step, down] = glsl::gluedCellAt(glue, place.x + done, place.y);
            const Coordinate room = step == 0 ? 1 : step < 0 ? x + 1 : size.width != 0 ? size.width - x : 64;
            const Coordinate run = std::min(room, count - done);
            cells |= (step < 0 ? reversed(read(Point{x - run + 1, y})) >> (cellsPerWord - run)
                               : read(Point{x, y}) & lowBits(run))
                     << done;
            done += run;
        }
        return cells;
    }
};

/// Refuses a grid that cannot be, and a rule that it cannot run.
void requireRunnable(const Rule& rule, const Grid& grid);

}  // namespace lifescope
