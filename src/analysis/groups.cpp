#include "analysis/groups.hpp"

#include <cmath>

namespace lifescope {
namespace {

/// Cells so far apart have a neighbour in common.
constexpr Size contact{2, 2};
constexpr std::uint64_t largestObject = 100'000;
constexpr Coordinate withinTile = Pattern::tileSide - 1;

Point tileOf(Point cell) {
    return {cell.x >> tileLevel, cell.y >> tileLevel};
}

}  // namespace

Groups::Groups(const Pattern& cells, const Grid& grid)
    : cells_(cells),
      grid_(grid),
      inland_(grid.glued() ? grid.bounds().widened({-contact.width, -contact.height}) : Grid{}.bounds()) {
    tiles_.reserve(cells.tiles().size());
    for (const auto& [index, live] : cells.tiles()) obtain({index.x, index.y}) = {&live, live};
}

Point Groups::heldAt(Point place) const {
    if (!grid_.glued() || inland_.contains(place)) return place;
    const Point from = place - grid_.anchor();
    const glsl::GluedCell cell = glsl::gluedCellAt(grid_.gluing(), from.x, from.y);
    return Point{cell.x, cell.y} + grid_.anchor();
}

[[gnu::always_inline]] inline Groups::Tile* Groups::find(Point tile) {
    Recent& recent = recent_[(tile.y & 3) * 4 + (tile.x & 3)];
    if (recent.place != tile) [[unlikely]] {
        const auto found = tiles_.find(tile);
        recent = {tile, found != tiles_.end() ? &found->second : nullptr};
    }
    return recent.tile;
}

Groups::Tile& Groups::obtain(Point tile) {
    if (Tile* known = find(tile)) return *known;
    recent_.fill({});
    return tiles_[tile];
}

void Groups::sweep(Point place) {
    const Point cell = heldAt(place);
    obtain(tileOf(cell)).swept[cell.y & withinTile] |= RowBits{1} << (cell.x & withinTile);
}

void Groups::beginPass(const Pattern& guessed) {
    for (auto& [place, tile] : tiles_) tile.untaken = tile.swept;
    for (const auto& [index, cells] : guessed.tiles()) {
        Tile& tile = obtain({index.x, index.y});
        for (int row = 0; row < Pattern::tileSide; ++row) tile.untaken[row] |= cells[row];
    }
}

void Groups::takeWithin(const Rect& cells, Point shift) {
    for (Coordinate top = cells.top; top < cells.bottom; top = (top | withinTile) + 1) {
        for (Coordinate left = cells.left; left < cells.right; left = (left | withinTile) + 1) {
            Tile* tile = find(tileOf({left, top}));
            if (tile == nullptr) continue;
            const Point corner{left & ~withinTile, top & ~withinTile};
            const RowBits columns = lowBits(cells.right - left) << (left - corner.x);
            for (Coordinate row = top - corner.y; row < std::min(cells.bottom - corner.y, withinTile + 1);
                 ++row) {
                RowBits found = tile->untaken[row] & columns;
                if (found == 0) continue;
                tile->untaken[row] ^= found;
                const Point first = corner + Point{0, row} + shift;
                for (RowBits live = tile->live != nullptr ? found & (*tile->live)[row] : 0; live != 0;
                     live &= live - 1)
                    if (++group_.population <= largestObject)
                        group_.cells.push_back(
                            Spot::of(first + Point{std::countr_zero(live), 0} - group_.origin));
                // The middle of a gap of two is in contact with no more than its ends are.
                for (found |= (found << 1 & (found >> 1 | found >> 2)) | (found << 2 & found >> 1);
                     found != 0;) {
                    const int column = std::countr_zero(found);
                    frontier_.push_back(
                        Rect::at(first + Point{column, 0}, {std::countr_one(found >> column), 1}));
                    found &= found + (RowBits{1} << column);
                }
            }
        }
    }
}

void Groups::takeAround(Point place) {
    const Rect around = Rect::at(place, {1, 1}).widened(contact);
    if (inland_.contains(place)) return takeWithin(around, {});
    for (Point near = around.corner(); near.y < around.bottom; near = {around.left, near.y + 1})
        for (; near.x < around.right; ++near.x)
            takeWithin(Rect::at(heldAt(near), {1, 1}), near - heldAt(near));
}

const Groups::Group* Groups::take(Point cell, const Progress& progress) {
    group_.origin = cell;
    group_.cells.clear();
    group_.population = 0;
    takeWithin(Rect::at(cell, {1, 1}), {});
    for (std::uint64_t count = 1; !frontier_.empty(); frontier_.pop_front(), ++count) {
        if (count % 65536 == 0) progress.report(fraction_);
        const Rect& run = frontier_.front();
        if (inland_.contains(run.corner()) && run.right <= inland_.right) {
            takeWithin(run.widened(contact), {});
            continue;
        }
        // Once its shape does not matter, it can keep to the grid, where the going is fast.
        for (Point place = run.corner(); place.x < run.right; ++place.x)
            takeAround(group_.population > largestObject ? heldAt(place) : place);
    }
    if (group_.population > largestObject) group_.cells.clear();
    return group_.population != 0 ? &group_ : nullptr;
}

void Groups::takeAll(const Progress& progress, double from, double to,
                     const std::function<void(const Group&)>& visit) {
    for (std::size_t done = 0; const auto& [index, live] : cells_.tiles()) {
        fraction_ =
            std::lerp(from, to, static_cast<double>(done) / static_cast<double>(cells_.tiles().size()));
        if (done++ % 64 == 0) progress.report(fraction_);
        const Tile& tile = obtain({index.x, index.y});
        for (int row = 0; row < Pattern::tileSide; ++row)
            while (const RowBits left = tile.untaken[row] & live[row])
                visit(*take(index.bounds().corner() + Point{std::countr_zero(left), row}, progress));
    }
}

}  // namespace lifescope
