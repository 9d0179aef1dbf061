#include "engines/sparse/tile_map.hpp"

#include "core/grid.hpp"
#include "core/refusal.hpp"

namespace lifescope::sparse {

Tile* TileMap::find(Pattern::TileIndex index) {
    const auto found = tiles_.find(index);
    return found == tiles_.end() ? nullptr : &found->second;
}

RowBits TileMap::cellsAt(Point first, int digit, Phase phase) const {
    const auto wordOf = [&](const Tile& tile) { return tile.digit(digit).rows(phase)[first.y & (side - 1)]; };
    const auto tileAt = [&](Coordinate right) -> const Tile& {
        const auto found = tiles_.find(Pattern::TileIndex::holding(first + Point{right, 0}));
        return found != tiles_.end() ? found->second : vacant_;
    };
    const Tile& near = tileAt(0);
    const auto shift = static_cast<int>(first.x & (side - 1));
    return wordOf(near) >> shift | wordOf(&near != &vacant_ ? *near.neighbour(1, 0) : tileAt(side))
                                       << 1 << (side - 1 - shift);
}

Tile& TileMap::obtain(Pattern::TileIndex index) {
    if (!Grid{}.bounds().contains(index.bounds()))
        throw Refusal("the pattern has reached the limit of 2^60 cells from the origin");
    if (Tile* existing = find(index)) return *existing;
    std::vector<Cells> otherDigits = vacant_.otherDigits;
    Tile& tile = tiles_[index];
    tile.otherDigits = std::move(otherDigits);
    tile.index = index;
    for (int down = -1; down <= 1; ++down) {
        for (int right = -1; right <= 1; ++right) {
            Tile* other = right == 0 && down == 0 ? &tile : find({index.y + down, index.x + right});
            tile.neighbour(right, down) = other != nullptr ? other : &vacant_;
            if (other != nullptr) other->neighbour(-right, -down) = &tile;
        }
    }
    return tile;
}

void TileMap::link(Tile& probe) {
    if (const Tile* own = find(probe.index)) {
        probe.neighbours = own->neighbours;
        return;
    }
    for (int down = -1; down <= 1; ++down) {
        for (int right = -1; right <= 1; ++right) {
            Tile* other = find({probe.index.y + down, probe.index.x + right});
            probe.neighbour(right, down) = other != nullptr ? other : &vacant_;
        }
    }
}

void TileMap::erase(Tile& tile) {
    for (int down = -1; down <= 1; ++down)
        for (int right = -1; right <= 1; ++right)
            tile.neighbour(right, down)->neighbour(-right, -down) = &vacant_;
    tiles_.erase(Pattern::TileIndex{tile.index});
}

}  // namespace lifescope::sparse
