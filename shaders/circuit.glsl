// The rule as a circuit, applied to every bit of a Word at once. This file is both GLSL and C++: it is
// the only statement of the rule that the fast engines have. Whoever includes it supplies
//   Word              a type with & | ^ ~
//   GATE(name, body)  defines Word name(Word a, Word b, Word c), in one instruction where there is one
//   TERM(index)       for anyRule(): a Word of all ones or all zeros (see engines/rule_terms.hpp)
//
// B3/S23 takes 8 three-input gates: 2 in sumRow(), whose result serves three rows, and 6 in conway().
// The gates are spelt so that neighbouring columns and rows have (a ^ b) and (b ^ c) in common; with
// those shared, the same circuit is 17 two-input operations.

GATE(parity, (a ^ b) ^ c)
GATE(majority, b ^ ((a ^ b) & (b ^ c)))

// How many of a cell and its left and right neighbours are alive, in binary.
struct RowSum {
    Word ones;
    Word twos;
};

FUNCTION RowSum sumRow(Word west, Word centre, Word east) {
    RowSum sum;
    sum.ones = parity(west, centre, east);
    sum.twos = majority(west, centre, east);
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
// and `odd` then tells 3 from 4. That leaves three gates to test T, which simulated annealing found. They
// get by because an empty middle row means a dead cell. By the twos of the outer rows:
//   neither   T is the middle row's twos, and must equal `mixed`. That lets O = T = 0 by: a dead cell.
//   one       T = 1 needs `mixed`; T = 2 needs neither `mixed` nor `odd`.
//   both      Only a total of 4 with an empty middle row is in range: a dead cell.
GATE(notAllEqual, (a ^ b) | (b ^ c))
GATE(andEither, a & (b ^ c))
GATE(middleVerdict, (a | (b & c)) ^ c)
GATE(outerVerdict, (a | (b & c)) ^ (b ^ c))
GATE(eitherUnless, (a | b) & ~c)

FUNCTION Word conway(RowSum above, RowSum middle, RowSum below, Word alive) {
    Word odd = parity(above.ones, middle.ones, below.ones);
    Word mixed = notAllEqual(above.ones, middle.ones, below.ones);
    Word oddWithOneOuter = andEither(odd, above.twos, below.twos);
    Word verdict = middleVerdict(mixed, oddWithOneOuter, middle.twos);
    Word outOfRange = outerVerdict(verdict, above.twos, below.twos);
    return eitherUnless(odd, alive, outOfRange);
}

// Any other rule is a polynomial over GF(2) in `alive` and the binary digits of the total, evaluated by
// Horner's scheme. Where its terms are constants, the compiler drops those that are zero.
GATE(addProduct, a ^ (b & c))
GATE(andBoth, a & (b & c))

FUNCTION Word lowTerms(int first, Word ones, Word alive) {
    return addProduct(addProduct(TERM(first), TERM(first + 1), ones),
                      addProduct(TERM(first + 2), TERM(first + 3), ones), alive);
}

FUNCTION Word anyRule(RowSum above, RowSum middle, RowSum below, Word alive) {
    RowSum low = sumRow(above.ones, middle.ones, below.ones);
    RowSum high = sumRow(above.twos, middle.twos, below.twos);
    Word twos = low.twos ^ high.ones;
    Word fours = addProduct(high.twos, low.twos, high.ones);
    Word eights = andBoth(high.twos, low.twos, high.ones);
    Word belowTwo = addProduct(TERM(0), addProduct(TERM(1), TERM(3), alive), low.ones);
    Word fromEight = addProduct(TERM(16), addProduct(TERM(18), TERM(19), low.ones), alive);
    Word belowFour = addProduct(belowTwo, lowTerms(4, low.ones, alive), twos);
    Word fromFour = addProduct(lowTerms(8, low.ones, alive), lowTerms(12, low.ones, alive), twos);
    return addProduct(addProduct(belowFour, fromFour, fours), fromEight, eights);
}
