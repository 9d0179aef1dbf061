#include "engines/sparse/tile_map.hpp"

#include "core/grid.hpp"
#include "core/refusal.hpp"

namespace lifescope::sparse {

Tile* TileMap::find(Pattern::TileIndex index) {
    const auto found = tiles_.find(index);
    return found == tiles_.end() ? nullptr : &found->second;
}

Tile& TileMap::obtain(Pattern::TileIndex index) {
    if (!Grid{}.bounds().contains(index.bounds()))
        throw Refusal("the pattern has reached the limit of 2^60 cells from the origin");
    const auto [place, fresh] = tiles_.try_emplace(index);
    Tile& tile = place->second;
    if (!fresh) return tile;
    tile.index = index;
    for (int down = -1; down <= 1; ++down) {
        for (int right = -1; right <= 1; ++right) {
            Tile* other = find({index.y + down, index.x + right});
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
