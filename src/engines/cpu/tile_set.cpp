#include "engines/cpu/tile_set.hpp"

#include <algorithm>
#include <span>

namespace lifescope::cpu {

TileSet::TileSet(Size cells)
    : size_(Rect::at({}, cells).coarsened(tileSize).size()),
      rowWords_(divideUp(size_.width, 64)),
      words_(rowWords_ * size_.height + 1) {}

Bytes TileSet::bytesFor(Size cells) {
    return {Rect::at({}, cells).coarsened({64 * tileSize.width, tileSize.height}).size().area() *
            sizeof(std::uint64_t)};
}

bool TileSet::hasAnyIn(Coordinate row) const {
    return std::ranges::any_of(std::span(words_).subspan(row * rowWords_, rowWords_), std::identity());
}

bool TileSet::hasAll(const Rect& tiles) const {
    for (Coordinate y = tiles.top; y < tiles.bottom; ++y)
        for (Coordinate x = tiles.left; x < tiles.right; x += 64)
            if ((~from({x, y}) & lowBits(tiles.right - x)) != 0) return false;
    return true;
}

double TileSet::share() const {
    Coordinate count = 0;
    for (const std::uint64_t word : words_)
        if (word != 0) count += ~word == 0 ? 64 : std::popcount(word);
    return static_cast<double>(count) / static_cast<double>(size_.area());
}

void TileSet::add(Point first, std::uint64_t bits) {
    std::uint64_t* words = &words_[first.y * rowWords_ + (first.x >> 6)];
    words[0] |= bits << (first.x & 63);
    if (const std::uint64_t rest = bits >> 1 >> (63 - (first.x & 63))) words[1] |= rest;
}

void TileSet::forEachWord(const Rect& tiles, auto visit) {
    const Coordinate first = tiles.left >> 6;
    const Coordinate last = (tiles.right - 1) >> 6;
    for (Coordinate y = tiles.top; y < tiles.bottom; ++y) {
        std::uint64_t* row = &words_[y * rowWords_];
        for (Coordinate word = first; word <= last; ++word)
            visit(row[word], bitsBetween(tiles.left - 64 * word, tiles.right - 64 * word));
    }
}

void TileSet::add(const Rect& tiles) {
    forEachWord(tiles, [](std::uint64_t& word, std::uint64_t bits) { word |= bits; });
}

void TileSet::remove(const Rect& tiles) {
    forEachWord(tiles, [](std::uint64_t& word, std::uint64_t bits) { word &= ~bits; });
}

void TileSet::add(const TileSet& other) {
    std::ranges::transform(words_, other.words_, words_.begin(), std::bit_or());
}

void TileSet::surround(const TileSet& other, Coordinate rows) {
    std::ranges::fill(words_, 0);
    const std::uint64_t* const given = other.words_.data();
    const auto* const end = given + size_.height * rowWords_;
    for (const auto* word = given; (word = std::find_if(word, end, std::identity())) != end; ++word) {
        const Coordinate y = (word - given) / rowWords_;
        const Coordinate column = (word - given) - y * rowWords_;
        const std::uint64_t spread = (*word | *word << 1 | *word >> 1) & lowBits(size_.width - 64 * column);
        for (Coordinate row = std::max<Coordinate>(y - rows, 0); row < std::min(y + rows + 1, size_.height);
             ++row) {
            std::uint64_t* own = &words_[row * rowWords_ + column];
            own[0] |= spread;
            if (column > 0) own[-1] |= *word << 63;
            if (column + 1 < rowWords_) own[1] |= *word >> 63;
        }
    }
}

}  // namespace lifescope::cpu
