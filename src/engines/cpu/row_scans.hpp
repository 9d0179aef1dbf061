#pragma once

#include <span>

#include "core/density.hpp"
#include "core/soup.hpp"
#include "engines/cpu/bit_grid.hpp"

/// The CPU engine's vector loops, other than stepping. They rely on rows being trimmed.
namespace lifescope {

void seedRow(BitGrid& cells, Coordinate y, const Soup& soup);

std::uint64_t countRows(const BitGrid& cells, Coordinate begin, Coordinate end);

/// A sum over the rows, so that bands add up to the same however they are cut.
std::uint64_t hashRows(const BitGrid& cells, Coordinate begin, Coordinate end);

/// The densities of squares side by side, from square `first`. They are at most 8x8.
void reduceRow(const BitGrid& cells, Scale scale, Point first, std::span<Density> densities);

/// Counts a row of 16x16 squares, with zeros past the grid's edge, and returns the total.
std::uint64_t countSixteens(const BitGrid& cells, Coordinate row, std::span<std::uint16_t> counts);

/// Some rows of such counts, from some column on.
struct Sixteens {
    const std::uint16_t* first;
    Coordinate rowLength;
    Coordinate rows;
};

/// The densities of the squares that they add up to.
void reduceSixteens(const Sixteens& counts, Scale scale, std::span<Density> densities);

}  // namespace lifescope
