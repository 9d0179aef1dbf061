// What the fragment and compute kernels share: the circuit, on whole blocks.
//   CONWAY, RULE_TERMS   the rule
//   DEAD_EDGES           1 if cells in the gap must be kept dead

#include "cells.glsl"

#define Word uvec4
#define GATE(name, body) Word name(Word a, Word b, Word c) { return body; }
#define TERM(index) Word(uint(-((RULE_TERMS >> (index)) & 1)))
#include "circuit.glsl"

// `west` is the last plane of the block to the left, and `east` the first plane of the one to the right.
RowSum sumBlock(uint west, uvec4 block, uint east) {
    return sumRow(uvec4(block.w << 1 | west >> 31, block.xyz), block, uvec4(block.yzw, block.x >> 1 | east << 31));
}

// `inGrid` matters only with dead edges.
uvec4 nextBlock(RowSum above, RowSum middle, RowSum below, uvec4 block, uvec4 inGrid) {
#if CONWAY
    uvec4 next = conway(above, middle, below, block);
#else
    uvec4 next = anyRule(above, middle, below, block);
#endif
    return DEAD_EDGES != 0 ? next & inGrid : next;
}

uint rowInGrid(int row) {
    return uint(row) < uint(gridSize.y) ? ~0u : 0u;
}
