#include "engines/simd/tape.hpp"

namespace lifescope {
namespace {

using Values = VectorProgram::Values;

bool isShort(const Circuit& circuit, InstructionSet set) {
    return circuit.square.gates.size() < (set.gates() == GateSet::anyGate ? 20U : 40U);
}

VectorProgram tapeProgram(const Circuit& circuit, InstructionSet set) {
    const int digitCount = circuit.cell.inputs;
    // A short circuit is one chain of gates, so several go together.
    VectorProgram program(set, set.generatedWords() != 0 && isShort(circuit, set) ? 4 : 1);

    std::vector<std::pair<Coordinate, VectorProgram::Value>> stores;
    for (int vector = 0; vector < program.vectorsPerTurn(); ++vector) {
        const auto wordOf = [&](int digit) {
            return digit * Tape::digitWords + vector * set.generatedWords();
        };
        const auto digitsOf = [&](int down) {
            Values digits;
            for (int digit = 0; digit < digitCount; ++digit)
                digits.push_back(program.load({0, wordOf(digit) + down}));
            return digits;
        };
        const auto marks = [&](int down) { return program.apply(circuit.cell, digitsOf(down)); };
        const Values own = program.apply(circuit.row, joined({marks(-1), marks(0), marks(1)}));
        Values west;
        Values east;
        for (const auto signal : own) {
            west.push_back(program.shiftedUp(signal));
            east.push_back(program.shiftedDown(signal));
        }
        const Values next = program.apply(circuit.square, joined({west, own, east, digitsOf(0)}));
        for (int digit = 0; digit < digitCount; ++digit) stores.emplace_back(wordOf(digit), next[digit]);
    }
    program.storeRow(stores);
    return program;
}

}  // namespace

// The cells above and below are plain loads, and those beside need a shift. So it runs the transposed rule on
// its side: it takes the signals of columns of three, and shifts those, which are fewer.
TapeStepper::TapeStepper(const Rule& rule, InstructionSet set)
    : TapeStepper(*compiled(rule.seenIn(Mirror::diagonal), set.gates()), set) {}

TapeStepper::TapeStepper(const Circuit& transposed, InstructionSet set)
    : loop_(tapeProgram(transposed, set)),
      digits_(transposed.cell.inputs),
      isCheap_(isShort(transposed, set)) {}

}  // namespace lifescope
