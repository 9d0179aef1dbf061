#pragma once

#include "core/bits.hpp"
#include "core/rule.hpp"

namespace lifescope {

constexpr int mostDigits = std::bit_width(unsigned{Rule::mostStates - 1});

/// 64 cells of a row in any states: a word for each binary digit.
struct StateWord {
    std::array<RowBits, mostDigits> digits{};
    /// Those from here on are 0.
    int count = 0;

    /// The digits must come in order.
    void set(int digit, RowBits bits) {
        digits[digit] = bits;
        count = digit + 1;
    }

    /// The cells that have any digit from this one on.
    [[nodiscard]] RowBits occupied(int firstDigit = 0) const {
        RowBits cells = 0;
        for (int digit = firstDigit; digit < count; ++digit) cells |= digits[digit];
        return cells;
    }
    [[nodiscard]] State stateAt(int column) const {
        unsigned state = 0;
        for (int digit = 0; digit < count; ++digit) state |= (digits[digit] >> column & 1) << digit;
        return state;
    }
    [[nodiscard]] RowBits cellsIn(State state) const {
        RowBits cells = ~RowBits{0};
        for (int digit = 0; digit < count; ++digit)
            cells &= digits[digit] ^ (RowBits{state >> digit & 1U} - 1);
        return cells;
    }

    /// Calls visit(state, its cells) for each that it has, but 0.
    void forEachState(auto visit) const {
        for (RowBits left = occupied(); left != 0;) {
            const State state = stateAt(std::countr_zero(left));
            const RowBits cells = cellsIn(state);
            visit(state, cells);
            left &= ~cells;
        }
    }
};

}  // namespace lifescope
