#pragma once

#include "analysis/shape.hpp"
#include "core/grid.hpp"
#include "core/progress.hpp"

#include <deque>
#include <unordered_map>

namespace lifescope {

/// Cuts a world's cells into groups that cannot affect each other: no two share a neighbour, and nor do the
/// places that they are known to sweep.
///
/// A group's places go straight on over a seam, onto the next copy of the grid, so it is whole and has its
/// true shape whatever the gluing.
class Groups {
public:
    struct Group {
        /// The place at which it was found. Its cells are counted from there, in no order.
        Point origin;
        /// None, if it is too large to be an object.
        Shape cells;
        std::uint64_t population = 0;
    };

    /// The cells must outlive it.
    Groups(const Pattern& cells, const Grid& grid);

    /// The cell of the grid that a place is. Past a dead edge, the place itself.
    [[nodiscard]] Point heldAt(Point place) const;
    /// It counts from the next pass.
    void sweep(Point place);
    /// Makes every cell available again. For this pass alone, the `guessed` cells count as swept.
    void beginPass(const Pattern& guessed = {});
    /// The group that has this cell; or null, if it has been taken. It is valid until the next call.
    const Group* take(Point cell, const Progress& progress);
    /// Calls visit(group) for each that has not been taken. Progress goes from `from` to `to`.
    void takeAll(const Progress& progress, double from, double to,
                 const std::function<void(const Group&)>& visit);

private:
    struct Tile {
        const Pattern::Tile* live = nullptr;
        Pattern::Tile swept{};
        Pattern::Tile untaken{};
    };
    struct TileHash {
        std::size_t operator()(Point tile) const { return mixed(mixed(0, tile.y), tile.x) >> 8; }
    };
    struct Recent {
        /// At first, one that no tile can have.
        Point place{coordinateLimit, 0};
        Tile* tile = nullptr;
    };

    /// Both take a place among tiles.
    Tile* find(Point tile);
    Tile& obtain(Point tile);
    void takeAround(Point place);
    /// Takes what is left in a rectangle of cells. `shift` leads from those to the group's places.
    void takeWithin(const Rect& cells, Point shift);

    const Pattern& cells_;
    Grid grid_;
    /// The cells whose surroundings cross no seam.
    Rect inland_;
    std::unordered_map<Point, Tile, TileHash> tiles_;
    /// The last tile asked for, of each place in a 4x4 block.
    std::array<Recent, 16> recent_;
    /// Runs of places whose surroundings have yet to be taken.
    std::deque<Rect> frontier_;
    Group group_;
    double fraction_ = 0;
};

}  // namespace lifescope
