#include "engines/circuit/proof.hpp"

#include <random>

#include "core/refusal.hpp"
#include "engines/circuit/synthesis.hpp"

namespace lifescope {
namespace {

using Columns = std::vector<Column>;

/// The digits of nine cells in reading order, in each of 512 cases.
using Cases = std::array<Columns, 9>;

Columns nextDigits(const Circuit& circuit, const Cases& cases) {
    const auto marks = [&](int cell) { return circuit.cell.apply(cases.at(cell), gateOn<Column>); };
    const auto signals = [&](int first) {
        return circuit.row.apply(joined({marks(first), marks(first + 1), marks(first + 2)}), gateOn<Column>);
    };
    return circuit.square.apply(joined({signals(0), signals(3), signals(6), cases[4]}), gateOn<Column>);
}

}  // namespace

void prove(const Circuit& circuit, const Rule& rule) {
    std::array<std::vector<State>, 2> deadAndLive;
    for (int state = 0; state < rule.states; ++state)
        deadAndLive.at(rule.isLive(state) ? 1 : 0).push_back(state);
    std::minstd_rand random;

    for (int round = 0; round < (rule.states == 2 ? 1 : 16); ++round) {
        Cases cases;
        cases.fill(Columns(rule.digits()));
        Columns expected(rule.digits());
        const auto write = [](Columns& digits, Square square, State state) {
            for (std::size_t digit = 0; digit < digits.size(); ++digit)
                digits[digit][square] = (state >> digit & 1) != 0;
        };
        for (Square square = 0; square < squareCount; ++square) {
            // Few kinds of neighbour at a time, since it is among few that the rarer births happen.
            const std::array kinds{random(), random()};
            StateSet around = 0;
            State own = 0;
            for (int cell = 0; cell < 9; ++cell) {
                const Square bit = 1U << (8 - cell);
                const std::vector<State>& states = deadAndLive.at((square & bit) != 0 ? 1 : 0);
                const State state =
                    states[(bit == centreCell ? random() : kinds.at(random() % 2)) % states.size()];
                write(cases.at(cell), square, state);
                if (bit == centreCell) own = state;
                if ((rule.neighbours() & bit) != 0 && state < 32) around |= StateSet{1} << state;
            }
            write(expected, square, rule.next(own, rule.table[square], around));
        }
        if (nextDigits(circuit, cases) != expected)
            throw Refusal("the circuit made for the rule {} is wrong; please report this", rule.text());
    }
}

}  // namespace lifescope
