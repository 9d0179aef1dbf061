#include "engines/gpu/texture_layout.hpp"

namespace lifescope {
namespace {

/// How many `units` an axis takes.
Coordinate storedAlong(Coordinate cells, Coordinate unit, const Grid& grid, bool joinedStraight) {
    if (grid.hasDeadEdges()) return divideUp(cells + 1, unit);
    if (joinedStraight && cells % unit == 0) return cells / unit;
    return divideUp(cells + 2 * Coordinate{TextureLayout::longestGapLife.count}, unit);
}

/// Calls visit(a word of the block's digit in reading order, a channel of a texel, where in each the bits
/// are).
void forEachPiece(const TextureLayout& layout, auto& words, auto* texels, int digit, auto visit) {
    for (int first = 0; first < cellsPerBlock; first += layout.cellsPerTexel)
        visit(words[first / cellsPerWord], (*texels++)[digit % 4], first % cellsPerWord, digit / 4 * 16);
}

}  // namespace

TextureLayout::TextureLayout(const Grid& grid, const Rule& rule)
    : digits(rule.digits()),
      cellsPerTexel(digits == 1   ? cellsPerBlock
                    : digits <= 4 ? 32
                                  : 16),
      texels{storedAlong(grid.size.width, cellsPerBlock, grid, grid.joinsSidesStraight()) * texelsPerBlock(),
             storedAlong(grid.size.height, layers, grid, grid.joinsEndsStraight())},
      whollyInGrid{grid.size.width / cellsPerTexel, grid.size.height / layers} {}

gl::TexelFormat TextureLayout::format() const {
    return digits == 2 ? gl::rg32ui : gl::rgba32ui;
}

void TextureLayout::toBlocks(std::span<const Block> stored, std::span<Block> blocks) const {
    for (std::size_t block = 0; block < blocks.size() / digits; ++block) {
        for (int digit = 0; digit < digits; ++digit) {
            std::array<RowBits, wordsPerBlock> words{};
            forEachPiece(*this, words, &stored[block * texelsPerBlock()], digit,
                         [&](RowBits& word, std::uint32_t channel, int inWord, int inChannel) {
                             word |= (channel >> inChannel & lowBits(cellsPerTexel)) << inWord;
                         });
            blocks[block * digits + digit] = toBlock(words[0], words[1]);
        }
    }
}

void TextureLayout::toTexels(std::span<const Block> blocks, std::span<Block> stored) const {
    for (std::size_t block = 0; block < blocks.size() / digits; ++block) {
        for (int digit = 0; digit < digits; ++digit) {
            const auto words = toRowBits(blocks[block * digits + digit]);
            forEachPiece(*this, words, &stored[block * texelsPerBlock()], digit,
                         [&](RowBits word, std::uint32_t& channel, int inWord, int inChannel) {
                             channel |= (word >> inWord & lowBits(cellsPerTexel)) << inChannel;
                         });
        }
    }
}

}  // namespace lifescope
