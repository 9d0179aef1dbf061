// Advances the grid by up to HALO generations. Each invocation holds a tile of TILE_WIDTH blocks by
// TILE_HEIGHT rows in registers. After every generation the invocations of a workgroup swap their tiles'
// edges through shared memory, so only the workgroup's rim is halo: HALO rows above and below, and one
// column of blocks that serves both sides. ComputeShape in engines/gpu/compute_kernel.hpp counts the cost.
//   FOR_EACH_COLUMN, FOR_EACH_ROW   unrolled loops over a tile

#include "stepping.glsl"

layout(local_size_x = GROUP_WIDTH, local_size_y = GROUP_HEIGHT) in;

layout(rgba32ui, binding = 0) writeonly uniform uimage2DArray next;
uniform int generations;
uniform int firstRow;  // The rows to write.
uniform int endRow;

const int invocations = GROUP_WIDTH * GROUP_HEIGHT;
const int keptColumns = GROUP_WIDTH * TILE_WIDTH - 1;
const int keptRows = GROUP_HEIGHT * TILE_HEIGHT - 2 * HALO;
const int lastColumn = TILE_WIDTH - 1;
// In a group one invocation high, what lies above and below a tile is beyond the halo, so anything will do.
const bool sharesRows = GROUP_HEIGHT > 1;

// The invocation comes last in each index, so that neighbours use different banks.
shared uvec4 topRows[TILE_WIDTH][invocations];
shared uvec4 bottomRows[TILE_WIDTH][invocations];

uvec4 tile[TILE_HEIGHT * TILE_WIDTH];
#define BLOCK(column, row) tile[(row) * TILE_WIDTH + (column)]

// A neighbour needs one cell from each row of a tile's side. A GPU shares the whole planes that hold them,
// four rows to an access. Where shared memory is dearer than arithmetic, they are packed into one word.
#if PACKED_SIDES
shared uint firstCells[(TILE_HEIGHT + 31) / 32][invocations];
shared uint lastCells[(TILE_HEIGHT + 31) / 32][invocations];
uint westCells, eastCells;

void shareSides(uint self) {
    uint first = 0u, last = 0u;
    FOR_EACH_ROW(row, {
        first |= (BLOCK(0, row).x & 1u) << row % 32;
        last |= (BLOCK(lastColumn, row).w & 0x80000000u) >> row % 32;
        if (row % 32 == 31 || row == TILE_HEIGHT - 1) {
            firstCells[row / 32][self] = first;
            lastCells[row / 32][self] = last;
            first = last = 0u;
        }
    })
}

// The planes to the west and east of a row, for sumBlock(). The rows must be asked for in order.
uvec2 sidesOf(int row, int west, int east) {
    if (row % 32 == 0) {
        westCells = lastCells[row / 32][west];
        eastCells = firstCells[row / 32][east];
    }
    return uvec2(westCells << row % 32, eastCells >> row % 32);
}
#else
shared uvec4 firstPlanes[TILE_HEIGHT / 4][invocations];
shared uvec4 lastPlanes[TILE_HEIGHT / 4][invocations];
uvec4 westPlanes, eastPlanes;

void shareSides(uint self) {
    uvec4 first, last;
    FOR_EACH_ROW(row, {
        first[row % 4] = BLOCK(0, row).x;
        last[row % 4] = BLOCK(lastColumn, row).w;
        if (row % 4 == 3) {
            firstPlanes[row / 4][self] = first;
            lastPlanes[row / 4][self] = last;
        }
    })
}

uvec2 sidesOf(int row, int west, int east) {
    if (row % 4 == 0) {
        westPlanes = lastPlanes[row / 4][west];
        eastPlanes = firstPlanes[row / 4][east];
    }
    return uvec2(westPlanes[row % 4], eastPlanes[row % 4]);
}
#endif

// One block is the halo on both sides of a row: its first 64 cells continue the row's right end, its last
// 64 lead up to the left end, and the row becomes a ring. What goes wrong where the two halves meet
// spreads by a cell a generation, so it takes 64 to arrive.
uvec4 joinHalo(uvec4 pastRightEnd, uvec4 beforeLeftEnd) {
    return (pastRightEnd & 0x0000FFFFu) | (beforeLeftEnd & 0xFFFF0000u);
}

// Rows form a ring too. That is wrong, but no more so than any other cells beyond the halo.
int neighbour(int right, int down) {
    ivec2 place = ivec2(gl_LocalInvocationID.xy) + ivec2(GROUP_WIDTH + right, GROUP_HEIGHT + down);
    return place.y % GROUP_HEIGHT * GROUP_WIDTH + place.x % GROUP_WIDTH;
}

void shareEdges() {
    uint self = gl_LocalInvocationIndex;
    if (sharesRows) {
        FOR_EACH_COLUMN(column, {
            topRows[column][self] = BLOCK(column, 0);
            bottomRows[column][self] = BLOCK(column, TILE_HEIGHT - 1);
        })
    }
    shareSides(self);
}

// The sums of the three latest rows, which roll down the tile.
RowSum above[TILE_WIDTH];
RowSum middle[TILE_WIDTH];
RowSum below[TILE_WIDTH];
uvec4 incoming[TILE_WIDTH];

void rollDown(uint west, uint east) {
    FOR_EACH_COLUMN(column, {
        above[column] = middle[column];
        middle[column] = below[column];
        below[column] = sumBlock(column == 0 ? west : incoming[max(column - 1, 0)].w, incoming[column],
                                 column == lastColumn ? east : incoming[min(column + 1, lastColumn)].x);
    })
}

void main() {
    // In blocks and rows: within the workgroup, where the halo's rows are negative, and within the grid.
    ivec2 local = ivec2(gl_LocalInvocationID.xy) * ivec2(TILE_WIDTH, TILE_HEIGHT) - ivec2(0, HALO);
    ivec2 group = ivec2(gl_WorkGroupID.xy) * ivec2(keptColumns, keptRows) + ivec2(0, firstRow);
    ivec2 corner = group + local;
    bool holdsHalo = gl_LocalInvocationID.x == uint(GROUP_WIDTH - 1);

    uvec4 inGrid[TILE_WIDTH];
    FOR_EACH_COLUMN(column, {
        inGrid[column] = cellsInGrid(corner.x + column);
        FOR_EACH_ROW(row, BLOCK(column, row) = fetchBlock(corner.x + column, corner.y + row);)
    })
    if (holdsHalo) {
        inGrid[lastColumn] = joinHalo(inGrid[lastColumn], cellsInGrid(group.x - 1));
        FOR_EACH_ROW(row, {
            BLOCK(lastColumn, row) = joinHalo(BLOCK(lastColumn, row), fetchBlock(group.x - 1, corner.y + row));
        })
    }

    int north = neighbour(0, -1), northWest = neighbour(-1, -1), northEast = neighbour(1, -1);
    int south = neighbour(0, 1), southWest = neighbour(-1, 1), southEast = neighbour(1, 1);
    int west = neighbour(-1, 0), east = neighbour(1, 0);

#define STEP_ROW(row) FOR_EACH_COLUMN(column, BLOCK(column, row) = nextBlock(above[column], middle[column], \
        below[column], BLOCK(column, row), inGrid[column] & rowInGrid(corner.y + row));)

    for (int generation = 0; generation < generations; ++generation) {
        shareEdges();
        barrier();

        FOR_EACH_COLUMN(column, incoming[column] = sharesRows ? bottomRows[column][north] : uvec4(0u);)
        rollDown(sharesRows ? bottomRows[lastColumn][northWest].w : 0u, sharesRows ? bottomRows[0][northEast].x : 0u);
        FOR_EACH_ROW(row, {
            uvec2 sides = sidesOf(row, west, east);
            FOR_EACH_COLUMN(column, incoming[column] = BLOCK(column, row);)
            rollDown(sides.x, sides.y);
            if (row > 0) { STEP_ROW(max(row - 1, 0)) }
        })
        FOR_EACH_COLUMN(column, incoming[column] = sharesRows ? topRows[column][south] : uvec4(0u);)
        rollDown(sharesRows ? topRows[lastColumn][southWest].w : 0u, sharesRows ? topRows[0][southEast].x : 0u);
        STEP_ROW(TILE_HEIGHT - 1)

        // Nobody may share the next generation while a neighbour is still reading this one.
        barrier();
    }

    FOR_EACH_ROW(row, {
        int y = corner.y + row;
        if (y >= group.y && y < min(group.y + keptRows, endRow)) {
            FOR_EACH_COLUMN(column, {
                if (local.x + column < keptColumns && corner.x + column < storedSize.x)
                    imageStore(next, ivec3(corner.x + column, y >> 3, y & 7), BLOCK(column, row));
            })
        }
    })
}
