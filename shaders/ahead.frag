// Finds the cells that are changing: those that will be different two generations from now.
//   COUNTS   0 to write them, laid out as the grid is. 1 to write two layers of counts in 8x8 squares instead,
//            of the live cells and of those; byte b of channel c counts the tile's square 4b + c.

#include "tile.glsl"
#include "sleep.glsl"

uniform ivec2 firstTexel;

#if COUNTS
layout(location = 0) out uvec4 result[2];
#else
layout(location = 0) out uvec4 result[layers];
#endif

// A square has two bits of each plane.
uvec4 countInEights(uvec4 block) {
    uvec4 pairs = block - (block >> 1 & 0x55555555u);
    uvec4 even = pairs & 0x33333333u;
    uvec4 odd = pairs >> 2 & 0x33333333u;
    uvec2 nibbles = uvec2(even.x + even.y + even.z + even.w, odd.x + odd.y + odd.z + odd.w);
    return uvec4(nibbles, nibbles >> 4) & 0x0F0F0F0Fu;
}

void main() {
    ivec2 here = ivec2(gl_FragCoord.xy) + firstTexel;
    bool awake = sleepOf(here) == 0;
    if (awake) advanceTile(here);
    uvec4 inGrid = cellsInGrid(here.x);
#define NOW(layer) (fetchTexel(here + zero, layer) & inGrid & rowInGrid((here.y + 2 * zero) * layers + layer))
#define LATER(layer) (blocks[GENERATIONS + layer] & inGrid & rowInGrid((here.y + 2 * zero) * layers + layer))
#define CHANGES(layer) (awake ? NOW(layer) ^ LATER(layer) : uvec4(0u))
#if COUNTS
    uvec4 live = uvec4(0u), changing = uvec4(0u);
#define TAKE(layer) live += countInEights(NOW(layer)), changing += countInEights(CHANGES(layer));
#else
#define TAKE(layer) result[layer] = CHANGES(layer);
#endif
    TAKE(0) TAKE(1) TAKE(2) TAKE(3) TAKE(4) TAKE(5) TAKE(6) TAKE(7)
#if COUNTS
    result[0] = live;
    result[1] = changing;
#endif
}
