// Advances a tile by GENERATIONS (at most 4). A tile is one block in each of 8 rows: a texel of each layer. It
// is loaded with a halo and stepped in registers, and ends in `blocks`, from row GENERATIONS on.
//   FOR_EACH_GENERATION, FOR_EACH_ROW   unrolled loops; the second runs over `height` rows
//
// The code steps every row that it holds, and leaves the compiler to drop what no output depends on.

#include "stepping.glsl"

const int height = layers + 2 * GENERATIONS;

uvec4 blocks[height];
uint rowsInGrid[height];

// The halo to the left and right is only 4 columns wide, so it is held on its side: channel j is the
// column j + 1 cells out, with row r of the left halo in bit r and of the right halo in bit 16 + r.
// A Life-like rule is blind to turning and mirroring, so all of it steps for the price of one block.
uvec4 sides;

uvec4 sideCells(uvec4 leftBlock, uvec4 rightBlock) {
    return leftBlock.wzyx >> 31 | (rightBlock & 1u) << 16;
}

RowSum sumColumns(uvec4 columns) {
    return sumRow(columns << 1, columns, columns >> 1);
}

uvec4 keptInGrid(uvec4 block, uvec4 inGrid) {
    return DEAD_EDGES != 0 ? block & inGrid : block;
}

void stepTile(uvec4 blockInGrid, uvec4 sidesInGrid) {
    uint rim = 0u;  // The blocks' own first and last columns, held like the sides.
    RowSum sums[height];
    FOR_EACH_ROW(row, {
        rim |= ((blocks[row].x & 1u) | blocks[row].w >> 31 << 16) << row;
        sums[row] = sumBlock(sides.x << (31 - row), blocks[row], sides.x >> (16 + row));
        int above = max(row - 2, 0);
        int middle = max(row - 1, 0);
        if (row >= 2) {
            uvec4 stepped = nextBlock(middle + GENERATIONS, sums[above], sums[middle], sums[row], blocks[middle]);
            blocks[middle] = keptInGrid(stepped, blockInGrid & rowsInGrid[middle]);
        }
    })
    sides = nextBlock(0, sumColumns(uvec4(rim, sides.xyz)), sumColumns(sides), sumColumns(uvec4(sides.yzw, 0u)), sides);
    sides = keptInGrid(sides, sidesInGrid);
}

void advanceTile(ivec2 here) {
    // Column by column: the blocks to the right are the ones that miss the cache, so they should miss together.
    uvec4 right[height];
#define FETCH(across, row) fetchTexel(here + ivec2(across, (row - GENERATIONS) >> 3), (row - GENERATIONS) & 7)
    FOR_EACH_ROW(row, right[row] = FETCH(1, row);)
    sides = uvec4(0u);
    FOR_EACH_ROW(row, sides |= sideCells(FETCH(-1, row), right[row]) << row;)
    FOR_EACH_ROW(row, blocks[row] = FETCH(0, row);)

    uint rowBitsInGrid = 0u;
    FOR_EACH_ROW(row, {
        rowsInGrid[row] = rowInGrid(here.y * layers + row - GENERATIONS);
        rowBitsInGrid |= rowsInGrid[row] & 1u << row;
    })
    uvec4 blockInGrid = cellsInGrid(here.x);
    uvec4 sidesInGrid = sideCells(cellsInGrid(here.x - 1), cellsInGrid(here.x + 1)) * rowBitsInGrid;
    FOR_EACH_GENERATION(generation, stepTile(blockInGrid, sidesInGrid);)
}
