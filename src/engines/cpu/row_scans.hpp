#pragma once

#include <span>

#include "core/density.hpp"
#include "core/shaped_soup.hpp"
#include "engines/cpu/bit_grid.hpp"

/// The CPU engine's vector loops, other than stepping. They rely on rows being trimmed.
namespace lifescope {

void seedRow(BitGrid& cells, Coordinate y, const Soup& soup);
void seedShapedRow(BitGrid& cells, Coordinate y, const ShapedSoup& soup);

std::uint64_t countRows(const BitGrid& cells, Coordinate begin, Coordinate end);

/// A sum over the rows, so that bands add up to the same however they are cut.
std::uint64_t hashRows(const BitGrid& cells, Coordinate begin, Coordinate end);

/// Leaves in `rows` the cells in which they differ from as many others.
void keepDifferences(std::uint64_t* rows, const RowBlock& others);

/// For a rule with more states: writes the two kinds of cell that a picture shows, as rows of one digit.
void sortStates(const Rule& rule, const RowBlock& cells, std::uint64_t* live, std::uint64_t* accented);

/// The densities of the squares along some rows, from square `first`. They are at most 8x8.
void reduceRow(const RowBlock& live, const RowBlock& accented, Scale scale, Coordinate first,
               std::span<Densities> densities);

}  // namespace lifescope
