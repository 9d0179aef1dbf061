// Counts the live cells in a column of blocks, `rowsPerCount` rows high.

#include "cells.glsl"

uniform int rowsPerCount;

out uint count;

void main() {
    ivec2 here = ivec2(gl_FragCoord.xy);
    uvec4 inGrid = cellsInGrid(here.x);
    int end = min((here.y + 1) * rowsPerCount, gridSize.y);
    count = 0u;
    for (int row = here.y * rowsPerCount; row < end; ++row) count += countCells(fetchBlock(here.x, row) & inGrid);
}
