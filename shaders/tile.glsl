// Advances a tile by GENERATIONS (at most 4). A tile is a texel of each layer, so 8 rows. It is loaded with a
// halo and stepped in registers, and ends in `blocks`, from row GENERATIONS on.
//   FOR_EACH_GENERATION, FOR_EACH_ROW   unrolled loops; the second runs over `height` rows
//   FEW_REGISTERS                       1 for Intel's chips
//
// The code steps every row that it holds, and leaves the compiler to drop what no output depends on.

#include "stepping.glsl"

const int height = layers + 2 * GENERATIONS;

uvec4 blocks[height];
int topRow;

// Intel has too few registers to keep all that will be wanted again. It works a value out afresh only if it
// cannot tell that it is the same, so there a zero that it cannot see is added.
#if FEW_REGISTERS
uniform int zero = 0;
#else
const int zero = 0;
#endif

uvec4 keptInGrid(uvec4 block, uvec4 inGrid) {
    return DEAD_EDGES != 0 ? block & inGrid : block;
}

// `beside` has the cells to the west and east of each row.
void stepColumn(inout uvec4 column[height], uvec2 beside[height], uvec4 inGrid) {
    RowSum sums[height];
    FOR_EACH_ROW(row, {
        sums[row] = sumBlock(beside[row].x, column[row], beside[row].y);
        int above = max(row - 2, 0);
        int middle = max(row - 1, 0);
        if (row >= 2) {
            uvec4 stepped = nextBlock(middle + GENERATIONS, sums[above], sums[middle], sums[row], column[middle]);
            column[middle] = keptInGrid(stepped, inGrid & rowInGrid(topRow + middle));
        }
    })
}

#if DIGITS == 1

// The halo to the left and right is only 4 columns wide, so it is held on its side, and all of it steps for the
// price of one block. A channel is a column, with row r of the left halo in bit r and of the right halo in bit
// 16 + r. If the rule allows, the left one is mirrored, so that the two need the same channels for as long.
uvec4 sides;
uvec4 sidesInGrid;

uvec4 sideCells(uvec4 leftBlock, uvec4 rightBlock) {
    return (SYMMETRIC != 0 ? leftBlock.wzyx : leftBlock) >> 31 | (rightBlock & 1u) << 16;
}

void takeSides(int row, uvec4 leftBlock, uvec4 rightBlock) {
    sides = (row == 0 ? uvec4(0u) : sides) | sideCells(leftBlock, rightBlock) << row;
}

void boundSides(uvec4 leftInGrid, uvec4 rightInGrid) {
    uint rows = 0u;
    FOR_EACH_ROW(row, rows |= rowInGrid(topRow + row) & 1u << row;)
    sidesInGrid = sideCells(leftInGrid, rightInGrid) * rows;
}

void stepTile(uvec4 blockInGrid) {
    uint rim = 0u;  // The blocks' own first and last columns, held like the sides.
    FOR_EACH_ROW(row, rim |= ((blocks[row].x & 1u) | blocks[row].w >> 31 << 16) << row;)
    uvec2 beside[height];
    FOR_EACH_ROW(row, beside[row] = uvec2(sides[SYMMETRIC != 0 ? 0 : 3] << (31 - row), sides.x >> (16 + row));)
    stepColumn(blocks, beside, blockInGrid);

    // The rim lies beside one end of each half. At the other, anything will do.
    RowSum middle = sumRow(uvec4(rim, sides.xyz), sides, uvec4(sides.yzw, SYMMETRIC != 0 ? 0u : rim)), above, below;
#define SHIFT(signal) above.signal = middle.signal << 1, below.signal = middle.signal >> 1;
    FOR_EACH_SIGNAL(SHIFT)
    sides = keptInGrid(nextCells(above, middle, below, sides), sidesInGrid);
}

#else

// See joinHalo().
uvec4 sides[height];
uvec4 sidesInGrid;

void takeSides(int row, uvec4 leftBlock, uvec4 rightBlock) {
    sides[row] = joinHalo(rightBlock, leftBlock);
}

void boundSides(uvec4 leftInGrid, uvec4 rightInGrid) {
    sidesInGrid = joinHalo(rightInGrid, leftInGrid);
}

void stepTile(uvec4 blockInGrid) {
    uvec2 besideBlocks[height], besideSides[height];
    FOR_EACH_ROW(row, {
        besideBlocks[row] = uvec2(lastCellOf(sides[row]), firstCellOf(sides[row]));
        besideSides[row] = uvec2(lastCellOf(blocks[row]), firstCellOf(blocks[row]));
    })
    stepColumn(blocks, besideBlocks, blockInGrid);
    stepColumn(sides, besideSides, sidesInGrid);
}

#endif

void advanceTile(ivec2 here) {
    // Column by column: the blocks to the right are the ones that miss the cache, so they should miss together.
    uvec4 right[height];
#define FETCH(across, row) fetchTexel(here + ivec2(across, (row - GENERATIONS) >> 3), (row - GENERATIONS) & 7)
    FOR_EACH_ROW(row, right[row] = FETCH(1, row);)
    FOR_EACH_ROW(row, takeSides(row, FETCH(-1, row), right[row]);)
    FOR_EACH_ROW(row, blocks[row] = FETCH(0, row);)

    topRow = here.y * layers - GENERATIONS;
    boundSides(cellsInGrid(here.x - 1), cellsInGrid(here.x + 1));
    uvec4 blockInGrid = cellsInGrid(here.x);
    FOR_EACH_GENERATION(generation, { topRow += zero; stepTile(blockInGrid); })
}
