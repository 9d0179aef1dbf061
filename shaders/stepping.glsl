// What the fragment and compute kernels share: the circuit, on whole texels.
//   DEAD_EDGES   1 if cells in the gap must be kept dead
//   GATES        for conway.glsl
//   AMD          1 for its chips
//   CONWAY       1 for B3/S23, which has a file of its own. For other rules, the stages of a Circuit:
//   CELL_GATES     from digits[] to cellMarks[], of which there are MARKS
//   ROW_GATES      from marks[] to sum, whose members FOR_EACH_SIGNAL lists
//   SQUARE_GATES   from digits[], and the SIGNAL()s of above, middle and below, to next[]
//   SYMMETRIC    1 if opposite neighbours may be swapped

#include "cells.glsl"

#if DIGITS == 1
#define Word uvec4
#else
#define Word uint
#endif

#if CONWAY
#define GATE(name, body) Word name(Word a, Word b, Word c) { return body; }
#include "conway.glsl"
#define FOR_EACH_SIGNAL(each) each(ones) each(twos)
#define nextCells conway
#else
#define MEMBER(name) Word name;
struct RowSum {
    FOR_EACH_SIGNAL(MEMBER)
};
#endif

// Shifts that bring in a bit from the next word. AMD has an instruction for that, but Mesa finds it only in
// this general form, so there the counts are ones that it cannot know to be 31 and 1.
#if AMD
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

// Each layout has four functions. firstCellOf() and lastCellOf() give what a texel's neighbours need of it;
// with two states, in the lowest bit and in the highest. sumBlock() takes those of the texels to the west and east.
#if DIGITS == 1

#if !CONWAY
RowSum sumRow(Word west, Word centre, Word east) {
    Word marks[3] = Word[](west, centre, east);
    RowSum sum;
    ROW_GATES
    return sum;
}

// A plane at a time, or a long circuit would want four times the registers.
#undef Word
#define Word uint
#define SIGNAL(planes) planes[plane]
uvec4 nextCells(RowSum above, RowSum middle, RowSum below, uvec4 block) {
    FOR_EACH_PLANE(plane, {
        Word digits[1] = Word[](block[plane]);
        Word next[1];
        SQUARE_GATES
        block[plane] = next[0];
    })
    return block;
}
#endif

uint firstCellOf(uvec4 block) {
    return block.x;
}

uint lastCellOf(uvec4 block) {
    return block.w;
}

RowSum sumBlock(uint west, uvec4 block, uint east) {
    uint before = funnel(block.w, west, 31 * one);
    uint after = funnel(east, block.x, one);
#if SYMMETRIC
    return sumRow(uvec4(before, block.zy, after), block, block.yxwz);
#else
    return sumRow(uvec4(before, block.xyz), block, uvec4(block.yzw, after));
#endif
}

#else

#define SIGNAL(word) word
#define TAKE_DIGITS Word digits[DIGITS]; FOR_EACH_DIGIT(digit, digits[digit] = digitOf(block, digit);)
#define TAKE_MARKS TAKE_DIGITS Word cellMarks[MARKS]; CELL_GATES

#if MARKS > DIGITS
// Super's cells have fewer digits than marks, and room in their words for a neighbour at each end.
uint cellOf(uvec4 block, int column) {
    uint cell = 0u;
    FOR_EACH_DIGIT(digit, cell |= (digitOf(block, digit) >> column & 1u) << digit;)
    return cell;
}
#define firstCellOf(block) cellOf(block, 0)
#define lastCellOf(block) cellOf(block, cellsPerTexel - 1)

void takeMarks(uint west, uvec4 block, uint east, out Word marks[3 * MARKS]) {
    Word digits[DIGITS], cellMarks[MARKS];
    FOR_EACH_DIGIT(digit, digits[digit] = west >> digit & 1u | (digitOf(block, digit) & wholeDigit) << 1 | east >> digit << cellsPerTexel + 1;)
    CELL_GATES
    FOR_EACH_MARK(mark, for (int place = 0; place < 3; ++place) marks[place * MARKS + mark] = cellMarks[mark] >> place;)
}
#else
uint firstCellOf(uvec4 block) {
    TAKE_MARKS
    uint cell = MARKS == 1 ? cellMarks[0] : 0u;
    FOR_EACH_MARK(mark, cell |= (cellMarks[mark] & 1u) << mark;)
    return cell;
}

uint lastCellOf(uvec4 block) {
    TAKE_MARKS
    uint cell = MARKS == 1 ? cellMarks[0] << 32 - cellsPerTexel : 0u;
    FOR_EACH_MARK(mark, cell |= (cellMarks[mark] << 32 - cellsPerTexel & 0x80000000u) >> mark;)
    return cell;
}

void takeMarks(uint west, uvec4 block, uint east, out Word marks[3 * MARKS]) {
    TAKE_MARKS
    FOR_EACH_MARK(mark, {
        marks[mark] = funnel(cellMarks[mark], west << mark, 31 * one);
        marks[MARKS + mark] = cellMarks[mark];
        marks[2 * MARKS + mark] = funnel(east >> mark, cellMarks[mark] << 32 - cellsPerTexel, one) >> 32 - cellsPerTexel;
    })
}
#endif

RowSum sumBlock(uint west, uvec4 block, uint east) {
    Word marks[3 * MARKS];
    takeMarks(west, block, east, marks);
    RowSum sum;
    ROW_GATES
    return sum;
}

uvec4 nextCells(RowSum above, RowSum middle, RowSum below, uvec4 block) {
    TAKE_DIGITS
    Word next[DIGITS];
    SQUARE_GATES
    block = uvec4(0u);
    FOR_EACH_DIGIT(digit, block[digit % 4] |= (next[digit] & wholeDigit) << digit / 4 * 16;)
    return block;
}

#endif

// Each even row is partners with the one below it.
uvec4 nextBlock(int row, RowSum above, RowSum middle, RowSum below, uvec4 block) {
    RowSum outer = above, partner = below;
    if (SYMMETRIC != 0 && row % 2 == 1) outer = below, partner = above;
    return nextCells(outer, middle, partner, block);
}

uint rowInGrid(int row) {
    return uint(row) < uint(gridSize.y) ? ~0u : 0u;
}

// One texel can be the halo on both sides of a row: its first half continues the row's right end, its second
// leads up to the left end, and the row becomes a ring. What goes wrong where the two halves meet spreads by a
// cell a generation, so it takes half the texel's width to arrive.
uvec4 joinHalo(uvec4 pastRightEnd, uvec4 beforeLeftEnd) {
    const uint firstHalf = DIGITS > 4 ? 0x00FF00FFu : 0x0000FFFFu;
    return (pastRightEnd & firstHalf) | (beforeLeftEnd & ~firstHalf);
}
