#pragma once

#include <array>
#include <bit>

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
/// One cache line of margin between those two has room for both.
struct RowLayout {
    static_assert(std::endian::native == std::endian::little,
                  "a plane is also read as 32-bit words and as bytes");
    static constexpr Coordinate wordsPerLine = 8;

    explicit constexpr RowLayout(Coordinate cells)
        : width(cells),
          usedWords(divideUp(cells, Coordinate{planesPerBlock} * cellsPerWord)),
          planeWords(roundUp(usedWords, wordsPerLine)),
          planeStart{0, 2 * planeWords + wordsPerLine, 3 * planeWords + wordsPerLine,
                     planeWords + wordsPerLine},
          rowWords(planesPerBlock * planeWords + wordsPerLine) {}

    /// Clears whatever lies past the last cell.
    void trim(std::uint64_t* row) const {
        for (int plane = 0; plane < planesPerBlock; ++plane)
            for (Coordinate word = width / planesPerBlock / cellsPerWord; word < planeWords; ++word)
                row[planeStart[plane] + word] &=
                    lowBits(divideUp(width - plane, planesPerBlock) - word * cellsPerWord);
    }

    Coordinate width;
    /// The words of a plane that hold cells.
    Coordinate usedWords;
    /// Those, padded to a whole number of the widest vectors.
    Coordinate planeWords;
    std::array<Coordinate, planesPerBlock> planeStart;
    Coordinate rowWords;
};

}  // namespace lifescope
