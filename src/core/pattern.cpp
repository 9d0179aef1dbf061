#include "core/pattern.hpp"

#include <algorithm>

namespace lifescope {

void Pattern::Writer::move(Tiles::iterator& place, TileIndex index) {
    for (int tries = 0; tries < mostDigits && place != tiles_.end() && place->first < index; ++tries) ++place;
    if (place == tiles_.end() || place->first != index) place = tiles_.try_emplace(place, index);
}

void Pattern::Writer::add(Point first, RowBits bits, int digit) {
    const auto offset = static_cast<int>(first.x & (tileSide - 1));
    if (const RowBits near = bits << offset) word(first, digit) |= near;
    if (const RowBits far = bits >> 1 >> (tileSide - 1 - offset))
        word(first + Point{tileSide, 0}, digit) |= far;
}

void Pattern::Writer::add(Point first, std::span<const RowBits> row) {
    for (const RowBits bits : row) {
        add(first, bits);
        first.x += cellsPerWord;
    }
}

Pattern::Pattern(std::initializer_list<Point> cells) {
    for (const Point cell : cells) add(cell);
}

State Pattern::stateAt(Point cell) const {
    const auto index = TileIndex::holding(cell);
    unsigned state = 0;
    for (auto tile = tiles_.lower_bound(index); tile != tiles_.end() && tile->first.bounds().contains(cell);
         ++tile)
        state |= (tile->second[cell.y & (tileSide - 1)] >> (cell.x & (tileSide - 1)) & 1)
                 << tile->first.digit;
    return state;
}

int Pattern::digits() const {
    int count = 0;
    for (const auto& [index, tile] : tiles_) count = std::max(count, index.digit + 1);
    return count;
}

State Pattern::highestState() const {
    if (const int count = digits(); count <= 1) return count;
    State highest = 0;
    forEachStateWord([&](Point /*first*/, const StateWord& word) {
        word.forEachState([&](State state, RowBits /*cells*/) { highest = std::max(highest, state); });
    });
    return highest;
}

std::uint64_t Pattern::population() const {
    std::uint64_t count = 0;
    for (auto tile = tiles_.begin(); tile != tiles_.end();) {
        Tile occupied{};
        for (const Rect place = tile->first.bounds(); tile != tiles_.end() && tile->first.bounds() == place;
             ++tile)
            for (int row = 0; row < tileSide; ++row) occupied[row] |= tile->second[row];
        for (const RowBits bits : occupied) count += std::popcount(bits);
    }
    return count;
}

Silhouette::Silhouette(const Pattern::Tile& cells) {
    for (int row = 0; row < Pattern::tileSide; ++row) {
        columns |= cells[row];
        rows |= RowBits{cells[row] != 0 ? 1U : 0U} << row;
    }
}

Rect Silhouette::bounds() const {
    if (rows == 0) return {};
    return {std::countr_zero(columns), std::countr_zero(rows), Pattern::tileSide - std::countl_zero(columns),
            Pattern::tileSide - std::countl_zero(rows)};
}

Rect Pattern::bounds() const {
    Rect all;
    for (const auto& [index, tile] : tiles_)
        if (!all.contains(index.bounds()))
            all = all.united(Silhouette(tile).bounds().moved(index.bounds().corner()));
    return all;
}

void Pattern::add(TileIndex index, const Tile& cells) {
    if (cells == Tile{}) return;
    Tile& tile = tiles_.try_emplace(tiles_.end(), index)->second;
    for (int row = 0; row < tileSide; ++row) tile[row] |= cells[row];
}

void Pattern::add(Pattern other) {
    tiles_.merge(other.tiles_);
    // What merge() left behind are the tiles that both had.
    for (const auto& [index, tile] : other.tiles_) add(index, tile);
}

void Pattern::readRow(Point first, std::span<RowBits> row, int digit) const {
    std::ranges::fill(row, 0);
    const auto start = TileIndex::holding(first);
    const auto offset = static_cast<int>(first.x & (tileSide - 1));
    for (auto tile = tiles_.lower_bound(start); tile != tiles_.end() && tile->first.y == start.y; ++tile) {
        const Coordinate word = tile->first.x - start.x;
        if (word > std::ssize(row)) break;
        if (tile->first.digit != digit) continue;
        const RowBits bits = tile->second[first.y & (tileSide - 1)];
        if (word < std::ssize(row)) row[word] |= bits >> offset;
        if (word > 0) row[word - 1] |= bits << 1 << (tileSide - 1 - offset);
    }
}

}  // namespace lifescope
