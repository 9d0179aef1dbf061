#include "engines/cpu/step_rows.hpp"

#include "engines/circuit/circuit.hpp"

namespace lifescope::cpu {
namespace {

using Values = VectorProgram::Values;

/// Walks down one vector of each plane, so that a row's signals stay in registers for the three rows that
/// need them.
VectorProgram columnWalk(const Rule& rule, const StripLayout& layout, int usualRows) {
    VectorProgram program(InstructionSet::best());
    const auto circuit = compiled(rule, program.set().gates());

    const auto wordOf = [&](int digit, int plane) {
        return digit * layout.digitWords() + plane * layout.planeWords;
    };
    // Plane -1 and plane 4 are planes 3 and 0, a bit along.
    const auto digitsOf = [&](int row, int plane) {
        Values digits;
        for (int digit = 0; digit < layout.digits; ++digit) {
            const auto load = [&](Coordinate word) {
                return program.load({row, wordOf(digit, plane & 3) + word});
            };
            digits.push_back(plane < 0   ? program.shiftedUp(load(0), load(-1))
                             : plane > 3 ? program.shiftedDown(load(0), load(1))
                                         : load(0));
        }
        return digits;
    };
    const bool pairsOff = circuit->symmetric && program.set().gates() != GateSet::anyGate;
    const auto towardsPartner = [&](int place) { return pairsOff && place % 2 == 1 ? -1 : 1; };
    const auto signalsOf = [&](int row, int plane) {
        const auto marks = [&](int right) {
            return program.apply(circuit->cell, digitsOf(row, plane + right * towardsPartner(plane)));
        };
        return program.apply(circuit->row, joined({marks(-1), marks(0), marks(1)}));
    };

    // The first two rows' signals are worked out again on each call, so longer is better, until the code
    // outgrows the processor's cache of decoded instructions.
    constexpr std::size_t mostInstructions = 550;
    std::vector<std::array<Values, planesPerBlock>> signals;
    for (int row = 0;
         row == 0 || usualRows % row != 0 || (row < usualRows && program.order().size() < mostInstructions);
         ++row) {
        while (std::ssize(signals) < row + 3) {
            const auto latest = static_cast<int>(signals.size());
            signals.push_back(
                {signalsOf(latest, 0), signalsOf(latest, 1), signalsOf(latest, 2), signalsOf(latest, 3)});
        }
        std::vector<std::pair<Coordinate, VectorProgram::Value>> stores;
        for (int plane = 0; plane < planesPerBlock; ++plane) {
            const auto at = [&](int down) { return signals[row + 1 + down * towardsPartner(row)][plane]; };
            const Values next =
                program.apply(circuit->square, joined({at(-1), at(0), at(1), digitsOf(row + 1, plane)}));
            for (int digit = 0; digit < layout.digits; ++digit)
                stores.emplace_back(wordOf(digit, plane), next[digit]);
        }
        program.storeRow(stores);
    }
    return program;
}

}  // namespace

RowStepper::RowStepper(const Rule& rule, const StripLayout& layout, int usualRows)
    : layout_(layout), loop_(columnWalk(rule, layout_, usualRows)) {}

}  // namespace lifescope::cpu
