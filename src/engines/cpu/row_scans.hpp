#pragma once

#include "core/shaped_soup.hpp"
#include "core/soup.hpp"
#include "engines/cpu/bit_grid.hpp"

/// The vector loops over a grid's rows, from `begin` up to `end`.
namespace lifescope::cpu {

void seedRows(BitGrid& cells, Coordinate begin, Coordinate end, const Soup& soup);
void seedShapedRows(BitGrid& cells, Coordinate begin, Coordinate end, const ShapedSoup& soup);
std::uint64_t countRows(const BitGrid& cells, Coordinate begin, Coordinate end);
std::uint64_t hashRows(const BitGrid& cells, Coordinate begin, Coordinate end);

}  // namespace lifescope::cpu
