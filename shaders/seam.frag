// Fills the gap with copies of the cells that belong there: its first half carries on past the grid's far edge,
// and its second half leads up to the near one.

#include "cells.glsl"
#define Coordinate int
#include "gluing.glsl"

uniform Gluing gluing;

// Each digit's bits, from right to left.
uvec4 reversed(uvec4 bits) {
    bits = bits >> 1 & 0x55555555u | (bits & 0x55555555u) << 1;
    bits = bits >> 2 & 0x33333333u | (bits & 0x33333333u) << 2;
    bits = bits >> 4 & 0x0F0F0F0Fu | (bits & 0x0F0F0F0Fu) << 4;
    bits = bits >> 8 & 0x00FF00FFu | (bits & 0x00FF00FFu) << 8;
    return bitsPerPlane == 16 ? bits : bits >> 16 | bits << 16;
}

// Where the halves meet, along each axis.
ivec2 storedCells = storedSize * ivec2(cellsPerTexel, layers);
ivec2 middle = (gridSize + storedCells + 1) / 2;

// Bit b of a plane is the cell so many planes further on, so bits come in runs, each from one word of the source.
uvec4 planeAt(int firstColumn, int y) {
    uvec4 plane = uvec4(0u);
    for (int bit = 0; bit < bitsPerPlane;) {
        int column = firstColumn + planes * bit;
        GluedCell source = gluedCellAt(gluing, column < middle.x ? column : column - storedCells.x, y);
        uvec4 words = fetchBlock(source.x / cellsPerTexel, source.y);
        if (planes > 1) words = uvec4(words[source.x & 3]);
        int sourceBit = (source.x & (cellsPerTexel - 1)) / planes;
        if (source.stepX < 0) words = reversed(words), sourceBit = bitsPerPlane - 1 - sourceBit;

        int columnsLeft = source.stepX == 0 ? 1 : source.stepX < 0 ? source.x + 1 : gridSize.x - source.x;
        if (column < middle.x) columnsLeft = min(columnsLeft, middle.x - column);
        int run = min(bitsPerPlane - max(bit, sourceBit), (columnsLeft + planes - 1) / planes);
        plane |= (words >> sourceBit & leadingCells(planes * run)) << bit;
        bit += run;
    }
    return plane;
}

uvec4 blockAt(int column, int row) {
    int y = row < middle.y ? row : row - storedCells.y;
    if (planes == 1) return planeAt(column * cellsPerTexel, y);
    uvec4 block;
    for (int plane = 0; plane < planes; ++plane) block[plane] = planeAt(column * cellsPerTexel + plane, y).x;
    return block;
}

#include "layers_out.glsl"
