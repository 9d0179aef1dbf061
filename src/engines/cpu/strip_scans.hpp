#pragma once

#include "core/density.hpp"
#include "core/rule.hpp"
#include "engines/cpu/strip.hpp"

/// The vector loops over a strip's rows, other than stepping.
namespace lifescope::cpu {

/// The words in a plane of a narrow strip: one vector, or where the kernel is interpreted, as many as that
/// takes at once. A wide strip has a multiple.
Coordinate narrowWords();

/// Keeps only the bits that the same plane of `mask` has, in every digit.
void maskPlane(const StripLayout& layout, std::span<std::uint64_t* const> rows, int plane,
               const std::uint64_t* mask);

/// A bit for each byte of a plane.
using ByteFlags = std::array<std::uint8_t, StripLayout::mostPlaneWords + 8>;
/// The columns of bytes in which two lots of rows differ.
ByteFlags differingBytes(const StripRows& some, const StripRows& others);

/// The two kinds of cell that a picture shows. Only their first digit counts.
struct SortedRows {
    StripRows live;
    StripRows accented;

    [[nodiscard]] SortedRows part(Coordinate begin, Coordinate most) const {
        return {live.part(begin, most), accented.part(begin, most)};
    }
};

/// It writes over both lots of rows. With two states they are the present and two generations on; with more,
/// anything and the present.
SortedRows sortCells(const Rule& rule, const StripRows& earlier, const StripRows& latest);

/// The densities of the squares along some rows, from square `first` of the strip. They are at most 8x8.
void reduceRow(const SortedRows& rows, Scale scale, Coordinate first, std::span<Densities> densities);

/// The cells in each 16x16 square along some rows.
using SixteenCounts = std::array<std::uint16_t, 16 * StripLayout::mostPlaneWords>;
void countSixteens(const StripRows& rows, SixteenCounts& counts);

}  // namespace lifescope::cpu
