#pragma once

#include <bit>
#include <compare>
#include <initializer_list>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "core/state_word.hpp"
#include "core/units.hpp"

namespace lifescope {

/// A tile is 2^6 cells a side.
constexpr int tileLevel = 6;

/// The cells that are not empty: the usual currency between files, engines, the clipboard and history.
///
/// Each binary digit of their states is held apart, as 64x64 bit tiles in reading order, and no tile is
/// empty. So a soup costs 1.1 bits a cell, and two patterns differ by some bits to set and some to clear.
class Pattern {
public:
    static constexpr int tileSide = cellsPerWord;
    static constexpr Size tileSize{tileSide, tileSide};
    using Tile = std::array<RowBits, tileSide>;

    struct TileIndex {
        Coordinate y = 0;
        Coordinate x = 0;
        int digit = 0;

        static constexpr TileIndex holding(Point cell, int digit = 0) {
            return {cell.y >> 6, cell.x >> 6, digit};
        }

        auto operator<=>(const TileIndex&) const = default;
        [[nodiscard]] constexpr Rect bounds() const {
            return Rect::at({x * tileSide, y * tileSide}, tileSize);
        }
    };
    using Tiles = std::map<TileIndex, Tile>;
    /// A tile with its tree node and the allocator's header.
    static constexpr Bytes bytesPerTile{sizeof(Tiles::value_type) + 40};

    /// Adds cells. It remembers its place, so that going in reading order needs no search.
    class Writer {
    public:
        explicit Writer(Pattern& pattern) : tiles_(pattern.tiles_) { places_.fill(tiles_.end()); }

        /// Sets a digit of the 64 cells that start at `first`, wherever that is.
        void add(Point first, RowBits bits, int digit = 0);
        void add(Point first, std::span<const RowBits> row);
        /// The same for each digit that the state has. The cells must have been empty.
        void addInState(Point first, RowBits bits, State state) {
            for (unsigned digits = state; digits != 0; digits &= digits - 1)
                add(first, bits, std::countr_zero(digits));
        }
        /// The word that holds `cell`. The caller must leave a bit set in it.
        RowBits& word(Point cell, int digit = 0) {
            const auto index = TileIndex::holding(cell, digit);
            Tiles::iterator& place = places_[digit];
            if (place == tiles_.end() || place->first != index) move(place, index);
            return place->second[cell.y & (tileSide - 1)];
        }

    private:
        void move(Tiles::iterator& place, TileIndex index);

        Tiles& tiles_;
        std::array<Tiles::iterator, mostDigits> places_;
    };

    Pattern() = default;
    Pattern(std::initializer_list<Point> cells);

    bool operator==(const Pattern&) const = default;
    [[nodiscard]] bool empty() const { return tiles_.empty(); }
    [[nodiscard]] const Tiles& tiles() const { return tiles_; }
    [[nodiscard]] Bytes memory() const { return {tiles_.size() * bytesPerTile.count}; }
    [[nodiscard]] State stateAt(Point cell) const;
    [[nodiscard]] bool contains(Point cell) const { return stateAt(cell) != 0; }
    /// How many its states need.
    [[nodiscard]] int digits() const;
    [[nodiscard]] State highestState() const;
    [[nodiscard]] std::uint64_t population() const;
    /// The smallest rectangle around the cells.
    [[nodiscard]] Rect bounds() const;

    void add(Point cell) { Writer(*this).add(cell, 1); }
    void add(TileIndex index, const Tile& cells);
    void add(Pattern other);
    /// Fills `row` with a digit of the cells from `first` rightwards.
    void readRow(Point first, std::span<RowBits> row, int digit = 0) const;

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

    /// Calls visit(first cell, bits, digit) for each word that is not 0, in reading order.
    void forEachWord(auto visit) const {
        std::vector<const Tiles::value_type*> band;
        for (auto next = tiles_.begin(); next != tiles_.end(); band.clear()) {
            for (const Coordinate y = next->first.y; next != tiles_.end() && next->first.y == y; ++next)
                band.push_back(&*next);
            for (int row = 0; row < tileSide; ++row)
                for (const auto* tile : band)
                    if (const RowBits bits = tile->second[row])
                        visit(tile->first.bounds().corner() + Point{0, row}, bits, tile->first.digit);
        }
    }

    /// The same with a word's digits together: visit(first cell, StateWord).
    void forEachStateWord(auto visit) const {
        Point start;
        StateWord word;
        forEachWord([&](Point first, RowBits bits, int digit) {
            if (first != start && word.count != 0) visit(start, std::exchange(word, {}));
            start = first;
            word.set(digit, bits);
        });
        if (word.count != 0) visit(start, word);
    }

    /// Calls visit(first cell, length, state) for each unbroken run of one state in a row, in reading order.
    void forEachRun(auto visit) const {
        Point start;
        Coordinate length = 0;
        State runState = 0;
        // Takes the first run off `cells`. Those that are `alike` are in its state.
        const auto takeRun = [&](Point first, RowBits& cells, RowBits alike, State state) {
            const int gap = std::countr_zero(cells);
            const Point cell = first + Point{gap, 0};
            if (cell != start + Point{length, 0} || state != runState) {
                if (length != 0) visit(start, length, runState);
                start = cell;
                length = 0;
                runState = state;
            }
            length += std::countr_one(alike >> gap);
            cells &= ~alike | (alike + (RowBits{1} << gap));  // The carry clears the run.
        };
        if (digits() <= 1) {
            forEachWord([&](Point first, RowBits cells, int /*digit*/) {
                while (cells != 0) takeRun(first, cells, cells, 1);
            });
        } else {
            forEachStateWord([&](Point first, const StateWord& word) {
                for (RowBits cells = word.occupied(); cells != 0;) {
                    const State state = word.stateAt(std::countr_zero(cells));
                    takeRun(first, cells, word.cellsIn(state), state);
                }
            });
        }
        if (length != 0) visit(start, length, runState);
    }

    /// Calls visit(cell) for each that is not empty, in reading order.
    void forEachCell(auto visit) const {
        forEachRun([&](Point first, Coordinate length, State /*state*/) {
            for (Coordinate x = 0; x < length; ++x) visit(first + Point{x, 0});
        });
    }

private:
    Tiles tiles_;
};

/// A bit for each row of a tile that has any of some cells, and for each column.
struct Silhouette {
    Silhouette(RowBits ofRows, RowBits ofColumns) : rows(ofRows), columns(ofColumns) {}
    explicit Silhouette(const Pattern::Tile& cells);

    /// The smallest rectangle around them, from the tile's own corner.
    [[nodiscard]] Rect bounds() const;

    RowBits rows = 0;
    RowBits columns = 0;
};

}  // namespace lifescope
