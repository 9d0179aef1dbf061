#pragma once

#include "core/geometry.hpp"

/// Golly's Macrocell format is a quadtree in which equal squares are written once. A node of level n is
/// 2^n cells a side, and names its four children by their place among the lines before it; 0 is empty.
namespace lifescope::macrocell {

constexpr int leafLevel = 3;
constexpr int leafSide = 8;

/// The root is centred on this cell's corner.
constexpr Point rootCentre{0, 1};

/// From the corner of a small node to that of its child: north-west, north-east, south-west, south-east.
constexpr Point childOffset(int level, int child) {
    return {Coordinate{child & 1} << (level - 1), Coordinate{child >> 1} << (level - 1)};
}

}  // namespace lifescope::macrocell
