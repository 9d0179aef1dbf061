#pragma once

#include <bit>
#include <compare>
#include <initializer_list>
#include <map>
#include <span>
#include <vector>

#include "core/bits.hpp"
#include "core/units.hpp"

namespace lifescope {

/// A set of live cells: the one currency between files, engines, the clipboard and history.
/// It is held as 64x64 bit tiles, in reading order, and no tile is empty. A soup costs 1.1 bits a cell.
class Pattern {
public:
    static constexpr int tileSide = cellsPerWord;
    static constexpr Size tileSize{tileSide, tileSide};
    using Tile = std::array<RowBits, tileSide>;

    struct TileIndex {
        Coordinate y = 0;
        Coordinate x = 0;

        static constexpr TileIndex holding(Point cell) { return {.y = cell.y >> 6, .x = cell.x >> 6}; }

        auto operator<=>(const TileIndex&) const = default;
        [[nodiscard]] constexpr Rect bounds() const {
            return Rect::at({x * tileSide, y * tileSide}, tileSize);
        }
    };
    using Tiles = std::map<TileIndex, Tile>;
    /// A tile with its tree node and the allocator's header.
    static constexpr Bytes bytesPerTile{sizeof(Tiles::value_type) + 48};

    /// Adds cells. It remembers its place, so that going in reading order needs no search.
    class Writer {
    public:
        explicit Writer(Pattern& pattern) : tiles_(pattern.tiles_), place_(tiles_.end()) {}

        /// Adds the 64 cells that start at `first`, wherever that is.
        void add(Point first, RowBits bits);
        void add(Point first, std::span<const RowBits> row);
        /// The word that holds `cell`. The caller must leave a live cell in it.
        RowBits& word(Point cell) {
            const auto index = TileIndex::holding(cell);
            if (place_ == tiles_.end() || place_->first != index) moveTo(index);
            return place_->second[cell.y & (tileSide - 1)];
        }

    private:
        void moveTo(TileIndex index);

        Tiles& tiles_;
        Tiles::iterator place_;
    };

    Pattern() = default;
    Pattern(std::initializer_list<Point> cells);

    bool operator==(const Pattern&) const = default;
    [[nodiscard]] bool empty() const { return tiles_.empty(); }
    [[nodiscard]] const Tiles& tiles() const { return tiles_; }
    [[nodiscard]] Bytes memory() const { return {tiles_.size() * bytesPerTile.count}; }
    [[nodiscard]] bool contains(Point cell) const;
    [[nodiscard]] std::uint64_t population() const;
    /// The smallest rectangle around the live cells.
    [[nodiscard]] Rect bounds() const;

    void add(Point cell) { Writer(*this).add(cell, 1); }
    void add(TileIndex index, const Tile& cells);
    void add(Pattern other);
    /// Fills `row` with the cells from `first` rightwards.
    void readRow(Point first, std::span<RowBits> row) const;

    /// Calls visit(rectangle) for groups of tiles that lie close together in a row, and so are worth one trip
    /// to a device. Together the rectangles cover the pattern.
    void forEachCluster(auto visit) const {
        constexpr Coordinate widestGap = 2048;
        Rect cluster;
        for (const auto& [index, tile] : tiles_) {
            const Rect next = index.bounds();
            if (!cluster.empty() && (next.top != cluster.top || next.left - cluster.right > widestGap)) {
                visit(cluster);
                cluster = {};
            }
            cluster = cluster.united(next);
        }
        if (!cluster.empty()) visit(cluster);
    }

    /// Calls visit(first cell, bits) for each word that has a live cell, in reading order.
    void forEachWord(auto visit) const {
        std::vector<const Tiles::value_type*> band;
        for (auto next = tiles_.begin(); next != tiles_.end(); band.clear()) {
            for (const Coordinate y = next->first.y; next != tiles_.end() && next->first.y == y; ++next)
                band.push_back(&*next);
            for (int row = 0; row < tileSide; ++row)
                for (const auto* tile : band)
                    if (const RowBits bits = tile->second[row])
                        visit(tile->first.bounds().corner() + Point{0, row}, bits);
        }
    }

    /// Calls visit(cell) for each live cell, in reading order.
    void forEachCell(auto visit) const {
        forEachWord([&](Point first, RowBits bits) {
            for (; bits != 0; bits &= bits - 1) visit(first + Point{std::countr_zero(bits), 0});
        });
    }

    /// Calls visit(first cell, length) for each unbroken run of live cells in a row, in reading order.
    void forEachRun(auto visit) const {
        Point start;
        Coordinate length = 0;
        forEachWord([&](Point first, RowBits bits) {
            while (bits != 0) {
                const int gap = std::countr_zero(bits);
                const Point cell = first + Point{gap, 0};
                if (cell != start + Point{length, 0}) {
                    if (length != 0) visit(start, length);
                    start = cell;
                    length = 0;
                }
                length += std::countr_one(bits >> gap);
                bits &= bits + (RowBits{1} << gap);  // The carry clears the run.
            }
        });
        if (length != 0) visit(start, length);
    }

private:
    Tiles tiles_;
};

/// The smallest rectangle around a tile's live cells, from the tile's own corner.
Rect boundsOf(const Pattern::Tile& tile);

}  // namespace lifescope
