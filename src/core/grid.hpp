#pragma once

#include <vector>

#include "core/geometry.hpp"
#include "core/names.hpp"

namespace lifescope {

enum class Topology { torus, bounded, infinite };

inline constexpr auto topologyNames = std::to_array<Named<Topology>>(
    {{"torus", Topology::torus}, {"bounded", Topology::bounded}, {"infinite", Topology::infinite}});

/// The space that cells live in. The default is the infinite plane.
struct Grid {
    static constexpr Coordinate longestSide = Coordinate{1} << 30;

    Topology topology = Topology::infinite;
    /// Zero on the infinite plane.
    Size size;

    bool operator==(const Grid&) const = default;
    [[nodiscard]] constexpr bool finite() const { return topology != Topology::infinite; }
    [[nodiscard]] constexpr bool wraps() const { return topology == Topology::torus; }

    [[nodiscard]] constexpr Rect bounds() const {
        return Rect::centred(finite() ? size : Size{2 * coordinateLimit, 2 * coordinateLimit});
    }
    /// Where density squares and soups are counted from: a finite grid's top-left cell, or (0, 0).
    [[nodiscard]] constexpr Point anchor() const { return Rect::centred(size).corner(); }

    /// On a torus, the same cell inside bounds(). Elsewhere, the cell itself.
    template <class Number = Coordinate>
    [[nodiscard]] constexpr PointOf<Number> wrapped(const PointOf<Number>& cell) const {
        if (!wraps()) return cell;
        const PointOf<Number> offset = cell - anchor();
        return PointOf<Number>{modulo(offset.x, size.width), modulo(offset.y, size.height)} + anchor();
    }

    /// A part of a region that lies inside bounds(), and how far it was moved to get there.
    struct Piece {
        Rect cells;
        Point moved;
    };
    /// Where the cells of a region are held. On a torus it must be no larger than the grid.
    [[nodiscard]] std::vector<Piece> piecesOf(const Rect& region) const {
        std::vector<Piece> pieces;
        const Point inwards = wrapped(region.corner()) - region.corner();
        for (const Point lap :
             {Point{}, Point{size.width, 0}, Point{0, size.height}, Point{size.width, size.height}}) {
            const Rect cells = region.moved(inwards - lap).intersected(bounds());
            if (!cells.empty()) pieces.push_back({cells, inwards - lap});
            if (!wraps()) break;
        }
        return pieces;
    }
};

}  // namespace lifescope
