#pragma once

#include <array>
#include <cstdint>

#include "core/geometry.hpp"

namespace lifescope {

/// 64 cells of a row in reading order: bit 0 is the leftmost.
using RowBits = std::uint64_t;
constexpr int cellsPerWord = 64;

/// A word with its `count` lowest bits set. Counts outside 0..64 are clamped.
constexpr RowBits lowBits(Coordinate count) {
    if (count <= 0) return 0;
    return count >= cellsPerWord ? ~RowBits{0} : (RowBits{1} << count) - 1;
}

/// Those from `begin` up to `end`, which are clamped likewise.
constexpr RowBits bitsBetween(Coordinate begin, Coordinate end) {
    return lowBits(end) & ~lowBits(begin);
}

/// A hash with one more part in it. Its high bits are the best.
constexpr std::uint64_t mixed(std::uint64_t hash, std::uint64_t part) {
    return (hash ^ hash >> 29 ^ part) * 0x9E3779B97F4A7C15;
}

/// A block is 128 cells of a row dealt out to four planes like cards: bit b of plane p is column 4b + p.
/// A cell's left and right neighbours then stand at the same bit of the planes beside its own, so that
/// a generation costs two shifts a block where reading order would cost eight.
using Block = std::array<std::uint32_t, 4>;
constexpr int planesPerBlock = 4;
constexpr int cellsPerBlock = 128;
constexpr int wordsPerBlock = cellsPerBlock / cellsPerWord;

namespace detail {
/// Exchanges the bits under `mask` with those `distance` above them.
constexpr RowBits exchange(RowBits bits, RowBits mask, int distance) {
    const RowBits difference = (bits ^ bits >> distance) & mask;
    return bits ^ difference ^ difference << distance;
}

// Dealing rotates a bit's six-digit index right by two places. A swap of two digits is one exchange(),
// and the rotation is two cycles of three digits, so two swaps each: (0 2)(1 3), then (2 4)(3 5).
constexpr RowBits swapLowDigits(RowBits bits) {
    return exchange(exchange(bits, 0x0A0A0A0A0A0A0A0A, 3), 0x00CC00CC00CC00CC, 6);
}
constexpr RowBits swapHighDigits(RowBits bits) {
    return exchange(exchange(bits, 0x0000F0F00000F0F0, 12), 0x00000000FF00FF00, 24);
}
}  // namespace detail

/// From right to left.
constexpr RowBits reversed(RowBits bits) {
    bits = detail::exchange(detail::exchange(bits, 0x5555555555555555, 1), 0x3333333333333333, 2);
    return __builtin_bswap64(detail::exchange(bits, 0x0F0F0F0F0F0F0F0F, 4));
}

/// The cells of 16 bits of each plane, side by side in a word, in reading order.
constexpr RowBits inReadingOrder(RowBits dealt) {
    return detail::swapLowDigits(detail::swapHighDigits(dealt));
}

/// The way back.
constexpr RowBits inPlanes(RowBits cells) {
    return detail::swapHighDigits(detail::swapLowDigits(cells));
}

constexpr Block toBlock(RowBits left, RowBits right) {
    const RowBits low = inPlanes(left);
    const RowBits high = inPlanes(right);
    Block block{};
    for (int plane = 0; plane < planesPerBlock; ++plane)
        block[plane] = (low >> 16 * plane & 0xFFFF) | (high >> 16 * plane & 0xFFFF) << 16;
    return block;
}

constexpr std::array<RowBits, wordsPerBlock> toRowBits(const Block& block) {
    std::array<RowBits, wordsPerBlock> halves{};
    for (int half = 0; half < wordsPerBlock; ++half) {
        RowBits dealt = 0;
        for (int plane = 0; plane < planesPerBlock; ++plane)
            dealt |= RowBits{block[plane] >> 16 * half & 0xFFFF} << 16 * plane;
        halves[half] = inReadingOrder(dealt);
    }
    return halves;
}

}  // namespace lifescope
