#pragma once

#include <unordered_map>

#include "engines/sparse/tile.hpp"

namespace lifescope::sparse {

/// The tiles that exist, each linked to its neighbours. A tile stays where it is in memory.
class TileMap {
public:
    explicit TileMap(int digits) { vacant_.otherDigits.resize(digits - 1); }
    TileMap(const TileMap&) = delete;
    TileMap& operator=(const TileMap&) = delete;

    [[nodiscard]] std::size_t size() const { return tiles_.size(); }
    [[nodiscard]] int digits() const { return vacant_.digits(); }
    /// With its hash node and bucket.
    [[nodiscard]] Bytes bytesPerTile() const { return {sizeof(Tile) + 40 + (digits() - 1) * sizeof(Cells)}; }
    /// The 64 from any cell rightwards.
    [[nodiscard]] RowBits cellsAt(Point first, int digit, Phase phase) const;
    [[nodiscard]] Tile* find(Pattern::TileIndex index);
    /// Makes the tile if it is not there.
    Tile& obtain(Pattern::TileIndex index);
    Tile* findNeighbour(Tile& tile, int right, int down) {
        Tile* linked = tile.neighbour(right, down);
        return linked != &vacant_ ? linked : nullptr;
    }
    /// Makes `probe` stand in for the tile at its index, as far as reading its neighbours goes.
    void link(Tile& probe);
    void erase(Tile& tile);
    void clear() { tiles_.clear(); }

    /// Calls visit(tile) for each tile that touches the region, in no order.
    void forEachIn(const Rect& region, auto visit) {
        const Rect indices = region.coarsened(Pattern::tileSize);
        const auto count = static_cast<Coordinate>(tiles_.size());
        if (indices.width() < count && indices.height() < count && indices.size().area() < count) {
            for (Coordinate y = indices.top; y < indices.bottom; ++y)
                for (Coordinate x = indices.left; x < indices.right; ++x)
                    if (Tile* tile = find({y, x})) visit(*tile);
        } else {
            for (auto& [index, tile] : tiles_)
                if (indices.contains(Point{index.x, index.y})) visit(tile);
        }
    }

private:
    struct Hash {
        std::size_t operator()(Pattern::TileIndex index) const noexcept {
            return static_cast<std::size_t>(index.y) * 0x9E3779B97F4A7C15 + static_cast<std::size_t>(index.x);
        }
    };

    std::unordered_map<Pattern::TileIndex, Tile, Hash> tiles_;
    Tile vacant_;
};

}  // namespace lifescope::sparse
