// The densities of one square under a rule with more states, as core/density.hpp defines them.
//   ODD_ARE_LIVE   1 for History and Super

#include "cells.glsl"

uniform int level;
uniform ivec2 squareOffset;  // From a texel of the target to its square.

out vec2 densities;

// The live cells and the accented ones, among these of a texel.
uvec2 countKinds(uvec4 block, uint among) {
    uint others = occupiedIn(block, 1) & among;
    uint live = digitOf(block, 0) & among & (ODD_ARE_LIVE != 0 ? ~0u : ~others);
    return uvec2(countCells(uvec4(live, 0u, 0u, 0u)), countCells(uvec4(others & ~live, 0u, 0u, 0u)));
}

void main() {
    ivec2 corner = (ivec2(gl_FragCoord.xy) + squareOffset) << level;
    ivec2 end = min(corner + (1 << level), gridSize);
    if (level == 0) {
        uvec4 block = fetchBlock(corner.x / cellsPerTexel, corner.y) >> (corner.x & (cellsPerTexel - 1));
        uint state = 0u;
        FOR_EACH_DIGIT(digit, state |= (digitOf(block, digit) & 1u) << digit;)
        densities = vec2(countKinds(block, 1u).x, float(state) / 255.0);
        return;
    }
    uvec2 counts = uvec2(0u);
    for (int column = corner.x / cellsPerTexel; column * cellsPerTexel < end.x; ++column) {
        int first = column * cellsPerTexel;
        uint inSquare = leadingCells(end.x - first).x & ~leadingCells(corner.x - first).x & wholeDigit;
        // Two rows at a time, since llvmpipe ends a shader's loops after 65535 turns.
        for (int row = corner.y; row < end.y; row += 2)
            counts += countKinds(fetchBlock(column, row), inSquare) +
                      countKinds(fetchBlock(column, row + 1), row + 1 < end.y ? inSquare : 0u);
    }
    densities = vec2(((counts << 8) + (1u << 2 * level) - 1u) >> 2 * level) / 255.0;
}
