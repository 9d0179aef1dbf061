// B3/S23 as a circuit, applied to every bit of a Word at once. This file is both GLSL and C++. The circuits of
// other rules are searched for (engines/circuit), and none is as good. Whoever includes it supplies
//   Word              a type with & | ^ ~
//   GATE(name, body)  defines Word name(Word a, Word b, Word c), in one instruction where there is one
//   GATES             what the chip does in one instruction: one of the three below
//
// There is one for each kind of chip, found by simulated annealing. In instructions a word:
//
//                                                                  sumRow()   conway()
#define ANY_GATE 0    // NVIDIA and AVX-512                           2          6
#define AND_OR 1      // AMD, which has and-or and a three-way xor    3          8.5
#define TWO_INPUTS 2  // The rest; Intel negates inputs for nothing   4          12
//
// The last two count on cells and rows going two at a time. Each of the two is the other's partner, and the
// neighbour on its far side is its outer one. A gate that treats a cell and one neighbour alike is then asked
// for again by that neighbour; the compiler keeps one, so it costs a half. Any order gives the same cells.
//
// For ANY_GATE it is the other way about: NVIDIA's compiler splits a gate that has a part in common with
// another, so there they are spelt to have none.

GATE(parity, a ^ (b ^ c))
#if GATES == ANY_GATE
GATE(majority, (a & b) | (c & (a | b)))
#elif GATES == AND_OR
GATE(andOr, (a & b) | c)
GATE(majority, andOr(a, b ^ c, b & c))
#else
GATE(majority, b ^ ((a ^ b) & (b ^ c)))
#endif

// How many of a cell and its left and right neighbours are alive, in binary. One serves three rows.
struct RowSum {
    Word ones;
    Word twos;
};

FUNCTION RowSum sumRow(Word outer, Word centre, Word partner) {
    RowSum sum;
    sum.ones = parity(outer, centre, partner);
    sum.twos = majority(outer, centre, partner);
    return sum;
}

// A cell lives on if its 3x3 square totals 3, or totals 4 and the cell is alive. Write the total as
// O + 2T, where O counts the three rows' ones and T their twos. It is 3 or 4 in just these cases:
//
//     O   odd  mixed   T
//     0   no   no      2
//     1   yes  yes     1
//     2   no   yes     1
//     3   yes  no      0
//
// and `odd` then tells 3 from 4.
#if GATES == ANY_GATE

// Three gates test T. They get by because an empty middle row means a dead cell. By the twos of the rows
// above and below:
//   neither   T is the middle row's twos, and must equal `mixed`. That lets O = T = 0 by: a dead cell.
//   one       T = 1 needs `mixed`; T = 2 needs neither `mixed` nor `odd`.
//   both      Only a total of 4 with an empty middle row is in range: a dead cell.
GATE(notAllEqual, (a ^ b) | (a ^ c))
GATE(andEither, a & (b ^ c))
GATE(middleVerdict, (a ^ c) & (a | ~b))
GATE(outerVerdict, (b & c) | ((a ^ b) ^ c))
GATE(eitherUnless, (a | b) & ~c)

FUNCTION Word conway(RowSum outer, RowSum middle, RowSum partner, Word alive) {
    Word odd = parity(outer.ones, middle.ones, partner.ones);
    Word mixed = notAllEqual(outer.ones, middle.ones, partner.ones);
    Word oddWithOneOuter = andEither(odd, outer.twos, partner.twos);
    Word verdict = middleVerdict(mixed, oddWithOneOuter, middle.twos);
    Word outOfRange = outerVerdict(verdict, outer.twos, partner.twos);
    return eitherUnless(odd, alive, outOfRange);
}

#elif GATES == AND_OR

// T must be odd just if `mixed`; and twos both above and below mean too many, or 4 around a dead cell. What
// gets by is a total of 3 or 4, a dead cell with 0, or a live one with 7 whose own row is full. Of those, a
// dead cell needs `odd`. A live one needs `mixed`, or else one of O = 3 and its own row's twos, but not both.
FUNCTION Word conway(RowSum outer, RowSum middle, RowSum partner, Word alive) {
    Word mixed = (middle.ones ^ outer.ones) | (middle.ones ^ partner.ones);
    Word outOfRange = andOr(outer.twos, partner.twos, parity(middle.twos ^ partner.twos, outer.twos, mixed));
    Word oddOrSurvivor = partner.ones ^ andOr(alive, middle.twos, middle.ones ^ outer.ones);
    return andOr(alive, mixed, oddOrSurvivor) & ~outOfRange;
}

#else

// T must be odd just if `mixed`, and then whether the pair's twos are both set settles the rest. With `mixed`
// they must not be, or T is 3. Without, they must be if neither `odd` nor the outer twos is set, and not if one
// is. If both are, the total is 7, and the test fails because it asks for twos that T has no room for.
FUNCTION Word conway(RowSum outer, RowSum middle, RowSum partner, Word alive) {
    Word odd = parity(outer.ones, middle.ones, partner.ones);
    Word mixed = (middle.ones ^ outer.ones) | (middle.ones ^ partner.ones);
    Word wrongParity = parity(middle.twos ^ partner.twos, outer.twos, mixed);
    Word rightSize = (middle.twos & partner.twos) ^ ((odd ^ outer.twos) | mixed);
    return (odd | alive) & rightSize & ~wrongParity;
}

#endif
