// Advances the grid by `generations`. Each invocation holds a tile of TILE_WIDTH texels by
// TILE_HEIGHT rows in registers. After every generation the invocations of a workgroup swap their tiles'
// edges through shared memory, so only the workgroup's rim is halo: a row above and below for each generation,
// and one column of blocks that serves both sides.
//   FOR_EACH_COLUMN, _ROW, _TEXEL   unrolled loops over a tile, and FOR_EACH_LAYER within a texel

#include "stepping.glsl"
#include "sleep.glsl"

layout(local_size_x = GROUP_WIDTH, local_size_y = GROUP_HEIGHT) in;

layout(TEXEL_FORMAT, binding = 0) writeonly uniform uimage2DArray next;
uniform int generations;
// These three are in texels, of 8 rows each, which makes the layer of each row of a tile a constant.
uniform int halo;
uniform int firstRow;  // The rows to write.
uniform int endRow;

const int invocations = GROUP_WIDTH * GROUP_HEIGHT;
const int keptColumns = GROUP_WIDTH * TILE_WIDTH - 1;
const int tileTexels = TILE_HEIGHT / layers;
const int lastColumn = TILE_WIDTH - 1;
// In a group one invocation high, what lies above and below a tile is beyond the halo, so anything will do.
const bool sharesRows = GROUP_HEIGHT > 1;

// What an invocation shares, in slots of four words: its top row, its bottom row, and unless they are packed,
// its first and last planes. Neighbouring invocations lie side by side, so that they use different banks.
const int topRow = 0;
const int bottomRow = TILE_WIDTH;
const int firstPlanes = 2 * TILE_WIDTH;
const int lastPlanes = firstPlanes + TILE_HEIGHT / 4;
const int slots = PACKED_SIDES != 0 ? firstPlanes : lastPlanes + TILE_HEIGHT / 4;

#if AMD
// AMD stores two words at a time from any registers, but four only once they have been copied into a run.
shared uint edges[slots][4][invocations];

void share(int slot, uvec4 words) {
    FOR_EACH_PLANE(word, edges[slot][word][gl_LocalInvocationIndex] = words[word];)
}

uvec4 sharedBy(int other, int slot) {
    return uvec4(edges[slot][0][other], edges[slot][1][other], edges[slot][2][other], edges[slot][3][other]);
}
#else
shared uvec4 edges[slots][invocations];

void share(int slot, uvec4 words) {
    edges[slot][gl_LocalInvocationIndex] = words;
}

uvec4 sharedBy(int other, int slot) {
    return edges[slot][other];
}
#endif

uvec4 tile[TILE_HEIGHT * TILE_WIDTH];
#define BLOCK(column, row) tile[(row) * TILE_WIDTH + (column)]
#define FOR_EACH_BLOCK(body) FOR_EACH_ROW(row, FOR_EACH_COLUMN(column, body))

// A neighbour needs one cell from each row of a tile's side. NVIDIA and AMD share the whole planes that hold
// them. Where shared memory or registers are dearer than arithmetic, the cells are packed into one word,
// if they have only one mark.
#if PACKED_SIDES
shared uint firstCells[(TILE_HEIGHT + 31) / 32][invocations];
shared uint lastCells[(TILE_HEIGHT + 31) / 32][invocations];
uint westCells, eastCells;

void shareSides() {
    uint first = 0u, last = 0u;
    FOR_EACH_ROW(row, {
        first |= (firstCellOf(BLOCK(0, row)) & 1u) << row % 32;
        last |= (lastCellOf(BLOCK(lastColumn, row)) & 0x80000000u) >> row % 32;
        if (row % 32 == 31 || row == TILE_HEIGHT - 1) {
            firstCells[row / 32][gl_LocalInvocationIndex] = first;
            lastCells[row / 32][gl_LocalInvocationIndex] = last;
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
uvec4 westPlanes, eastPlanes;

void shareSides() {
    uvec4 first, last;
    FOR_EACH_ROW(row, {
        first[row % 4] = firstCellOf(BLOCK(0, row));
        last[row % 4] = lastCellOf(BLOCK(lastColumn, row));
        if (row % 4 == 3) {
            share(firstPlanes + row / 4, first);
            share(lastPlanes + row / 4, last);
        }
    })
}

uvec2 sidesOf(int row, int west, int east) {
    if (row % 4 == 0) {
        westPlanes = sharedBy(west, lastPlanes + row / 4);
        eastPlanes = sharedBy(east, firstPlanes + row / 4);
    }
    return uvec2(westPlanes[row % 4], eastPlanes[row % 4]);
}
#endif

// Rows form a ring, as columns do (see joinHalo()). That is wrong, but no more so than any other cells beyond the halo.
int neighbour(int right, int down) {
    ivec2 place = ivec2(gl_LocalInvocationID.xy) + ivec2(GROUP_WIDTH + right, GROUP_HEIGHT + down);
    return place.y % GROUP_HEIGHT * GROUP_WIDTH + place.x % GROUP_WIDTH;
}

// The three invocations so far down, from west to east.
ivec3 neighbours(int down) {
    return ivec3(neighbour(-1, down), neighbour(0, down), neighbour(1, down));
}

void shareEdges() {
    if (sharesRows) {
        FOR_EACH_COLUMN(column, {
            share(topRow + column, BLOCK(column, 0));
            share(bottomRow + column, BLOCK(column, TILE_HEIGHT - 1));
        })
    }
    shareSides();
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
        below[column] = sumBlock(column == 0 ? west : lastCellOf(incoming[max(column - 1, 0)]), incoming[column],
                                 column == lastColumn ? east : firstCellOf(incoming[min(column + 1, lastColumn)]));
    })
}

// The row of the tile that has just become the middle one.
#define STEP_ROW(row) FOR_EACH_COLUMN(column, \
    BLOCK(column, row) = nextBlock(row, above[column], middle[column], below[column], BLOCK(column, row));)

// Rolls on to a row of the tiles above or below.
void rollToNeighbours(ivec3 others, int slot) {
    FOR_EACH_COLUMN(column, incoming[column] = sharesRows ? sharedBy(others.y, slot + column) : uvec4(0u);)
    rollDown(sharesRows ? lastCellOf(sharedBy(others.x, slot + lastColumn)) : 0u,
             sharesRows ? firstCellOf(sharedBy(others.z, slot)) : 0u);
}

void stepTile(ivec3 north, ivec3 beside, ivec3 south) {
    rollToNeighbours(north, bottomRow);
    FOR_EACH_ROW(row, {
        uvec2 sides = sidesOf(row, beside.x, beside.z);
        FOR_EACH_COLUMN(column, incoming[column] = BLOCK(column, row);)
        rollDown(sides.x, sides.y);
        if (row > 0) { STEP_ROW(max(row - 1, 0)) }
    })
    rollToNeighbours(south, topRow);
    STEP_ROW(TILE_HEIGHT - 1)
}

// Whether any invocation has a texel to write that is not skipped. It borrows a word of the edges, since the largest
// shapes leave none to spare.
bool hasWork(ivec2 corner, ivec2 first, ivec2 end) {
    share(0, uvec4(0u));
    barrier();
    FOR_EACH_COLUMN(column, FOR_EACH_TEXEL(texel, {
        if (!isSkipped(clamp(corner + ivec2(column, texel), first, end - 1))) edges[0][0][0] = 1u;
    }))
    barrier();
    return sharedBy(0, 0).x != 0u;
}

#define FETCH(column, row) fetchTexel(ivec2(column, corner.y + (row) / layers), (row) % layers)

void main() {
    // In texels: what the workgroup keeps, and the corner of this invocation's tile.
    ivec2 kept = ivec2(keptColumns, GROUP_HEIGHT * tileTexels - 2 * halo);
    ivec2 group = ivec2(gl_WorkGroupID.xy) * kept + ivec2(0, firstRow);
    ivec2 corner = group + ivec2(gl_LocalInvocationID.xy) * ivec2(TILE_WIDTH, tileTexels) - ivec2(0, halo);
    ivec2 end = min(group + kept, ivec2(storedSize.x, endRow));
    if (skipsSleepers && !hasWork(corner, group, end)) return;
    // All must have read that word before it is used again. Inside the branch, llvmpipe 22.3 gets this wrong.
    barrier();

    bool holdsHalo = gl_LocalInvocationID.x == uint(GROUP_WIDTH - 1);

    uvec4 inGrid[TILE_WIDTH];
    FOR_EACH_COLUMN(column, inGrid[column] = cellsInGrid(corner.x + column);)
    FOR_EACH_ROW(row, BLOCK(lastColumn, row) = FETCH(corner.x + lastColumn, row);)
    if (holdsHalo) {
        inGrid[lastColumn] = joinHalo(inGrid[lastColumn], cellsInGrid(group.x - 1));
        FOR_EACH_ROW(row, BLOCK(lastColumn, row) = joinHalo(BLOCK(lastColumn, row), FETCH(group.x - 1, row));)
    }
    // Only now, so that the halo's two halves have had these registers to meet in.
    FOR_EACH_COLUMN(column, {
        if (column < lastColumn) { FOR_EACH_ROW(row, BLOCK(column, row) = FETCH(corner.x + column, row);) }
    })

    // Few workgroups have any of the gap in them, so dead edges cost the others only a test.
    bvec2 nearGap = bvec2(group.x == 0 || (group.x + kept.x + 1) * cellsPerTexel > gridSize.x,
                          group.y < halo || (group.y + kept.y + halo) * layers > gridSize.y);

    ivec3 north = neighbours(-1), beside = neighbours(0), south = neighbours(1);

    // Tested at the end, or LLVM keeps a second copy of the tile.
    int generation = 0;
    do {
        shareEdges();
        barrier();
        stepTile(north, beside, south);
        if (DEAD_EDGES != 0 && nearGap.x) { FOR_EACH_BLOCK(BLOCK(column, row) &= inGrid[column];) }
        if (DEAD_EDGES != 0 && nearGap.y) {
            FOR_EACH_BLOCK(BLOCK(column, row) &= uvec4(rowInGrid(corner.y * layers + row));)
        }
        // Nobody may share the next generation while a neighbour is still reading this one.
        barrier();
    } while (++generation < generations);

    FOR_EACH_COLUMN(column, FOR_EACH_TEXEL(texel, {
        ivec2 place = corner + ivec2(column, texel);
        if (place.y >= group.y && place.y < end.y && place.x < end.x) {
            FOR_EACH_LAYER(layer, imageStore(next, ivec3(place, layer), BLOCK(column, texel * layers + layer));)
        }
    }))
}
