// Densities of squares of 1, 2, 4 or 8 cells a side, as densityOf() in core/density.hpp defines them. One block
// holds many such squares, so a fragment makes 8 of them side by side: a byte for what is live, and then one for
// what is changing.
//   COUNTS   as ahead.frag had it: 1 for squares of 8

#include "cells.glsl"
#include "ahead.glsl"

uniform int level;
uniform ivec2 firstRun;  // From a texel of the target to its run of 8 squares.

out uvec4 densities;

// These give a byte for each square: the live cells in x and y, and the changing ones in z and w.
#if COUNTS

// From byte `index` of each channel.
uint fourSquares(uvec4 counts, int index) {
    uvec4 bytes = (counts >> 8 * index & 0xFFu) << uvec4(0, 8, 16, 24);
    return bytes.x | bytes.y | bytes.z | bytes.w;
}

uvec4 countRun(ivec2 run) {
    uvec4 live = fetchAhead(ivec2(run.x >> 1, run.y), 0);
    uvec4 changing = fetchAhead(ivec2(run.x >> 1, run.y), 1);
    int first = 2 * (run.x & 1);
    return uvec4(fourSquares(live, first), fourSquares(live, first + 1), fourSquares(changing, first),
                 fourSquares(changing, first + 1));
}

#else

// Four squares take `side` bits of each plane.
uvec4 countRow(uvec4 live, uvec4 changing, int side) {
    // Multiplying copies those bits to places 7, or 15, apart; the mask keeps one bit of each copy.
    uint copies = side == 4 ? 0x00204081u : side == 2 ? 0x00008001u : 1u;
    uint mask = side == 4 ? 0x01010101u : side == 2 ? 0x00010001u : 1u;
    uvec4 counts = uvec4(0u);
    for (int plane = 0; plane < 4; ++plane) {
        uvec4 bits = uvec2(live[plane], changing[plane]).xxyy >> uvec4(0, side, 0, side) & ((1u << side) - 1u);
        counts += (bits * copies & mask) << 8 * (plane >> level);
    }
    return counts;
}

uvec4 countRun(ivec2 run) {
    int side = 1 << level;
    ivec2 corner = run * ivec2(8 * side, side);
    int column = corner.x >> 7;
    int firstBit = (corner.x & (cellsPerTexel - 1)) >> 2;
    uvec4 inGrid = cellsInGrid(column);
    uvec4 counts = uvec4(0u);
    for (int row = corner.y; row < min(corner.y + side, gridSize.y); ++row)
        counts += countRow((fetchBlock(column, row) & inGrid) >> firstBit,
                           fetchAhead(ivec2(column, row >> 3), row & 7) >> firstBit, side);
    return counts;
}

#endif

// Moves two bytes apart, to leave room for two more.
uvec4 spread(uvec2 fours) {
    uvec4 pairs = fours.xxyy >> uvec4(0, 16, 0, 16);
    return (pairs & 0xFFu) | (pairs & 0xFF00u) << 8;
}

void main() {
    uvec4 counts = countRun(ivec2(gl_FragCoord.xy) + firstRun);
    // A full square would come to 256, and spill into the next byte; taking 1 off it brings that back.
    uvec4 shares = (counts << 8 - 2 * level) - (counts >> 2 * level & 0x01010101u);
    densities = spread(shares.xy) | spread(shares.zw) << 8;
}
