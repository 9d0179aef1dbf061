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

}  // namespace lifescope
