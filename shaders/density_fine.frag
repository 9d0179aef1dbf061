// Densities of squares of 1, 2, 4 or 8 cells a side, as densityOf() in core/density.hpp defines them.
// One block holds many such squares, so a fragment makes 16 of them side by side, a byte each.

#include "cells.glsl"

uniform int level;
uniform ivec2 firstTexel;  // From a texel of the target to its run of 16 squares.

out uvec4 densities;

// Squares up to 4 cells wide. Channel c of the result takes `side` bits of each plane, from bit c * side.
uvec4 countNarrow(uvec4 block, int side) {
    // Multiplying copies those bits to places 7, or 15, apart; the mask keeps one bit of each copy.
    uint copies = side == 4 ? 0x00204081u : side == 2 ? 0x00008001u : 1u;
    uint mask = side == 4 ? 0x01010101u : side == 2 ? 0x00010001u : 1u;
    uvec4 counts = uvec4(0u);
    for (int plane = 0; plane < 4; ++plane) {
        uvec4 bits = uvec4(block[plane]) >> uvec4(0, 1, 2, 3) * uint(side) & ((1u << side) - 1u);
        counts += (bits * copies & mask) << 8 * (plane >> level);
    }
    return counts;
}

// Squares 8 cells wide: two bits of each plane. Byte b of channel c counts square 4b + c.
uvec4 countWide(uvec4 block) {
    uvec4 pairs = block - (block >> 1 & 0x55555555u);
    uvec4 even = pairs & 0x33333333u;
    uvec4 odd = pairs >> 2 & 0x33333333u;
    uvec2 nibbles = uvec2(even.x + even.y + even.z + even.w, odd.x + odd.y + odd.z + odd.w);
    return uvec4(nibbles, nibbles >> 4) & 0x0F0F0F0Fu;
}

uvec4 transposeBytes(uvec4 words) {
    const uvec4 places = uvec4(0, 8, 16, 24);
    return (uvec4(words.x) >> places & 0xFFu) | (uvec4(words.y) >> places & 0xFFu) << 8 |
           (uvec4(words.z) >> places & 0xFFu) << 16 | (uvec4(words.w) >> places & 0xFFu) << 24;
}

void main() {
    int side = 1 << level;
    ivec2 corner = (ivec2(gl_FragCoord.xy) + firstTexel) * ivec2(16 * side, side);
    int column = corner.x >> 7;
    int firstBit = (corner.x & (cellsPerBlock - 1)) >> 2;
    uvec4 inGrid = cellsInGrid(column);
    uvec4 counts = uvec4(0u);
    for (int row = corner.y; row < min(corner.y + side, gridSize.y); ++row) {
        uvec4 block = fetchBlock(column, row) & inGrid;
        counts += side == 8 ? countWide(block) : countNarrow(block >> firstBit, side);
    }
    if (side == 8) counts = transposeBytes(counts);
    // A full square would come to 256, and spill into the next byte; taking 1 off it brings that back.
    densities = (counts << 8 - 2 * level) - (counts >> 2 * level & 0x01010101u);
}
