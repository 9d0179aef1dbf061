#include "engines/simd/tape.hpp"

#include "engines/circuit/circuit.hpp"

namespace lifescope {
namespace {

using Values = VectorProgram::Values;

/// The cells above and below are plain loads, and those beside need a shift. So it runs the transposed rule
/// on its side: it takes the signals of columns of three, and shifts those, which are fewer.
VectorProgram tapeProgram(const Rule& rule) {
    VectorProgram program(InstructionSet::best());
    const auto circuit = compiled(rule.seenIn(Mirror::diagonal), program.set().gates());
    const auto digitsOf = [&](int down) {
        Values digits;
        for (int digit = 0; digit < rule.digits(); ++digit)
            digits.push_back(program.load({0, digit * Tape::digitWords + down}));
        return digits;
    };
    const auto marks = [&](int down) { return program.apply(circuit->cell, digitsOf(down)); };
    const Values own = program.apply(circuit->row, joined({marks(-1), marks(0), marks(1)}));
    Values west;
    Values east;
    for (const auto signal : own) {
        west.push_back(program.shiftedUp(signal));
        east.push_back(program.shiftedDown(signal));
    }
    std::vector<std::pair<Coordinate, VectorProgram::Value>> stores;
    for (const auto next : program.apply(circuit->square, joined({west, own, east, digitsOf(0)})))
        stores.emplace_back(std::ssize(stores) * Tape::digitWords, next);
    program.storeRow(stores);
    return program;
}

}  // namespace

TapeStepper::TapeStepper(const Rule& rule) : loop_(tapeProgram(rule)), digits_(rule.digits()) {}

}  // namespace lifescope
