#pragma once

#include <vector>

#include "engines/cpu/bit_grid.hpp"

namespace lifescope::cpu {

/// The least that is stepped, or left alone.
constexpr Size tileSize{cellsPerByte, 16};

/// Some of a grid's tiles, a bit for each. Threads may change different rows at once.
class TileSet {
public:
    /// None, of a grid of so many cells.
    explicit TileSet(Size cells);
    static Bytes bytesFor(Size cells);

    [[nodiscard]] Rect bounds() const { return Rect::at({}, size_); }
    /// The 64 from a tile rightwards, with anything past the end of its row.
    [[nodiscard]] std::uint64_t from(Point first) const {
        const std::uint64_t* words = &words_[first.y * rowWords_ + (first.x >> 6)];
        return words[0] >> (first.x & 63) | words[1] << 1 << (63 - (first.x & 63));
    }
    [[nodiscard]] bool hasAnyIn(Coordinate row) const;
    [[nodiscard]] bool hasAll(const Rect& tiles) const;
    /// From 0 for none to 1 for all.
    [[nodiscard]] double share() const;

    /// The bits must all be of the row.
    void add(Point first, std::uint64_t bits);
    void add(const Rect& tiles);
    void add(const TileSet& other);
    void remove(const Rect& tiles);
    /// Becomes the other's tiles, and all within a column and so many rows of them.
    void surround(const TileSet& other, Coordinate rows);

private:
    void forEachWord(const Rect& tiles, auto visit);

    Size size_;
    Coordinate rowWords_;
    /// With one to spare, for from().
    std::vector<std::uint64_t> words_;
};

}  // namespace lifescope::cpu
