// Fills a torus's gap with copies of the cells that belong there: its first half carries on past the
// grid's far edge, and its second half leads up to the near one.

#include "cells.glsl"

// The place in the grid of a stored cell, along one axis. The grid may be far smaller than the gap.
int sourceOf(int place, int gridLength, int storedLength) {
    if (2 * place < gridLength + storedLength) return place % gridLength;
    return gridLength - 1 - (storedLength - 1 - place) % gridLength;
}

// Bit b of a plane is the cell 4b further on, so bits come in runs, each from one word of the source.
uint planeAt(int firstColumn, int row) {
    int storedWidth = storedSize.x * cellsPerBlock;
    int middle = (gridSize.x + storedWidth + 1) / 2;
    uint plane = 0u;
    for (int bit = 0; bit < 32;) {
        int column = firstColumn + 4 * bit;
        int source = sourceOf(column, gridSize.x, storedWidth);
        int sourceBit = (source & (cellsPerBlock - 1)) >> 2;
        int columnsLeft = min(gridSize.x - source, column < middle ? middle - column : cellsPerBlock);
        int run = min(32 - max(bit, sourceBit), (columnsLeft + 3) >> 2);
        uint word = fetchBlock(source / cellsPerBlock, row)[source & 3];
        plane |= ((word >> sourceBit) & (~0u >> (32 - run))) << bit;
        bit += run;
    }
    return plane;
}

uvec4 blockAt(int column, int row) {
    int sourceRow = sourceOf(row, gridSize.y, storedSize.y * layers);
    uvec4 block;
    for (int plane = 0; plane < 4; ++plane) block[plane] = planeAt(column * cellsPerBlock + plane, sourceRow);
    return block;
}

#include "layers_out.glsl"
