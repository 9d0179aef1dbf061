#pragma once

#include "core/grid.hpp"
#include "engines/cpu/strip.hpp"

/// Copying between a grid and the rows of a strip. `top` is the first of those rows, counted from the
/// windows' tops.
namespace lifescope::cpu {

/// With a halo so deep, from across the seams too. Beyond a dead edge there may be anything. With no halo it
/// reads only the windows' own bytes, so other threads may be writing the rest.
void loadRows(const Grid& grid, const BitGrid& source, Strip strip, int halo, Coordinate top,
              const StripLayout& layout, std::span<std::uint64_t* const> rows);

void storeRows(const StripRows& rows, Strip strip, Coordinate top, BitGrid& target);

/// Sets about fetching what loadRows() or storeRows() will want of some rows of a narrow strip.
void prefetchRows(const BitGrid& cells, Strip strip, Coordinate begin, Coordinate end);

}  // namespace lifescope::cpu
