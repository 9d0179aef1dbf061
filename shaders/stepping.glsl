// What the fragment and compute kernels share: the circuit, on whole blocks.
//   CONWAY, RULE_TERMS   the rule
//   DEAD_EDGES           1 if cells in the gap must be kept dead
//   GATES                for circuit.glsl

#include "cells.glsl"

#define Word uvec4
#define GATE(name, body) Word name(Word a, Word b, Word c) { return body; }
#define TERM(index) Word(uint(-((RULE_TERMS >> (index)) & 1)))
#include "circuit.glsl"

// Shifts that bring in a bit from the next word. AMD has an instruction for that, but Mesa finds it only in
// this general form, so there the counts are ones that it cannot know to be 31 and 1.
#if GATES == AND_OR
uniform int one = 1;
uint funnel(uint high, uint low, int count) {
    return count == 0 ? low : high << (32 - count) | low >> count;
}
#else
const int one = 1;
uint funnel(uint high, uint low, int count) {
    return high << (32 - count) | low >> count;
}
#endif

// `west` is the last plane of the block to the left, and `east` the first plane of the one to the right.
RowSum sumBlock(uint west, uvec4 block, uint east) {
    uvec4 outer = uvec4(funnel(block.w, west, 31 * one), block.zy, funnel(east, block.x, one));
    return sumRow(outer, block, block.yxwz);
}

// Each even row is partners with the one below it.
uvec4 nextBlock(int row, RowSum above, RowSum middle, RowSum below, uvec4 block) {
    RowSum outer = above, partner = below;
    if (row % 2 == 1) outer = below, partner = above;
#if CONWAY
    return conway(outer, middle, partner, block);
#else
    return anyRule(outer, middle, partner, block);
#endif
}

uint rowInGrid(int row) {
    return uint(row) < uint(gridSize.y) ? ~0u : 0u;
}
