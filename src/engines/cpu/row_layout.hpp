#pragma once

#include <array>
#include <bit>
#include <cstring>

#include "core/bits.hpp"

namespace lifescope {

/// How a row of cells lies in the CPU engine's memory.
///
/// Each of the four planes of the row's blocks (core/bits.hpp) is one unbroken string of bits: bit b of
/// plane p is column 4b + p. So three quarters of the left and right neighbours are plain vector loads, and
/// the bit that a shift carries from one lane to the next is a load one word along.
///
///     | plane 0 | margin | plane 3 | plane 1 | plane 2 |
///
/// Column -1 is the bit before plane 3, and a column just past the planes' end is the bit after plane 0.
/// One cache line of margin between those two has room for both. If states have several digits, a row is one
/// of these for each.
struct RowLayout {
    static_assert(std::endian::native == std::endian::little,
                  "a plane is also read as 32-bit words and as bytes");
    static constexpr Coordinate wordsPerLine = 8;

    explicit constexpr RowLayout(Coordinate cells, int digitCount = 1)
        : width(cells),
          digits(digitCount),
          usedWords(divideUp(cells, Coordinate{planesPerBlock} * cellsPerWord)),
          planeWords(roundUp(usedWords, wordsPerLine)),
          planeStart{0, 2 * planeWords + wordsPerLine, 3 * planeWords + wordsPerLine,
                     planeWords + wordsPerLine},
          digitWords(planesPerBlock * planeWords + wordsPerLine),
          rowWords(digits * digitWords) {}

    /// Clears whatever lies past the last cell.
    void trim(std::uint64_t* row) const {
        for (int digit = 0; digit < digits; ++digit, row += digitWords)
            for (int plane = 0; plane < planesPerBlock; ++plane)
                for (Coordinate word = width / planesPerBlock / cellsPerWord; word < planeWords; ++word)
                    row[planeStart[plane] + word] &=
                        lowBits(divideUp(width - plane, planesPerBlock) - word * cellsPerWord);
    }

    /// The 64 cells from column x, of a row's first digit, with anything past its end. It may read a word
    /// beyond the row.
    [[nodiscard]] RowBits cellsAt(const std::uint64_t* row, Coordinate x) const {
        RowBits dealt = 0;
        for (int place = 0; place < planesPerBlock; ++place, ++x) {
            std::uint32_t bits = 0;
            std::memcpy(&bits, reinterpret_cast<const std::byte*>(row + planeStart[x & 3]) + (x >> 5),
                        sizeof bits);
            dealt |= RowBits{bits >> (x >> 2 & 7) & 0xFFFF} << 16 * place;
        }
        return inReadingOrder(dealt);
    }
    /// The bytes of a block's plane, in a row's first digit.
    [[nodiscard]] std::byte* bytesOf(std::uint64_t* row, Coordinate block, int plane) const {
        return reinterpret_cast<std::byte*>(row + planeStart[plane]) + block * sizeof(Block::value_type);
    }

    Coordinate width;
    int digits;
    /// The words of a plane that hold cells.
    Coordinate usedWords;
    /// Those, padded to a whole number of the widest vectors.
    Coordinate planeWords;
    std::array<Coordinate, planesPerBlock> planeStart;
    Coordinate digitWords;
    Coordinate rowWords;
};

}  // namespace lifescope
