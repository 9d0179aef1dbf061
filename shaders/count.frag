// Counts the cells that are not empty in a column of texels, `rowsPerCount` rows high; or with HASH, hashes them.

#include "cells.glsl"
#include "soup.glsl"

uniform int rowsPerCount;

out uint count;

void main() {
    ivec2 here = ivec2(gl_FragCoord.xy);
    uvec4 inGrid = cellsInGrid(here.x);
    int end = min((here.y + 1) * rowsPerCount, gridSize.y);
    count = 0u;
    for (int row = here.y * rowsPerCount; row < end; ++row) {
        uvec4 block = fetchBlock(here.x, row) & inGrid;
#if HASH
        for (int plane = 0; plane < 4; ++plane) count = scramble(count + goldenRatio) ^ block[plane];
#else
        count += countCells(DIGITS == 1 ? block : uvec4(occupiedIn(block, 0) & wholeDigit, 0u, 0u, 0u));
#endif
    }
}
