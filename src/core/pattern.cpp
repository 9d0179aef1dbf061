#include "core/pattern.hpp"

#include <algorithm>

namespace lifescope {

void Pattern::Writer::moveTo(TileIndex index) {
    if (place_ != tiles_.end() && place_->first < index) ++place_;
    if (place_ == tiles_.end() || place_->first != index) place_ = tiles_.try_emplace(place_, index);
}

void Pattern::Writer::add(Point first, RowBits bits) {
    const auto offset = static_cast<int>(first.x & (tileSide - 1));
    if (const RowBits near = bits << offset) word(first) |= near;
    if (const RowBits far = bits >> 1 >> (tileSide - 1 - offset)) word(first + Point{tileSide, 0}) |= far;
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

bool Pattern::contains(Point cell) const {
    RowBits bits = 0;
    readRow(cell, {&bits, 1});
    return (bits & 1) != 0;
}

std::uint64_t Pattern::population() const {
    std::uint64_t count = 0;
    for (const auto& [index, tile] : tiles_)
        for (const RowBits bits : tile) count += std::popcount(bits);
    return count;
}

Rect boundsOf(const Pattern::Tile& tile) {
    RowBits columns = 0;
    RowBits rows = 0;
    for (int row = 0; row < Pattern::tileSide; ++row) {
        columns |= tile[row];
        rows |= RowBits{tile[row] != 0 ? 1U : 0U} << row;
    }
    if (rows == 0) return {};
    return {std::countr_zero(columns), std::countr_zero(rows), Pattern::tileSide - std::countl_zero(columns),
            Pattern::tileSide - std::countl_zero(rows)};
}

Rect Pattern::bounds() const {
    Rect all;
    for (const auto& [index, tile] : tiles_)
        if (!all.contains(index.bounds())) all = all.united(boundsOf(tile).moved(index.bounds().corner()));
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

void Pattern::readRow(Point first, std::span<RowBits> row) const {
    std::ranges::fill(row, 0);
    const auto start = TileIndex::holding(first);
    const auto offset = static_cast<int>(first.x & (tileSide - 1));
    for (auto tile = tiles_.lower_bound(start); tile != tiles_.end() && tile->first.y == start.y; ++tile) {
        const Coordinate word = tile->first.x - start.x;
        if (word > std::ssize(row)) break;
        const RowBits bits = tile->second[first.y & (tileSide - 1)];
        if (word < std::ssize(row)) row[word] |= bits >> offset;
        if (word > 0) row[word - 1] |= bits << 1 << (tileSide - 1 - offset);
    }
}

}  // namespace lifescope
