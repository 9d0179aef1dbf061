#include "engines/circuit/netlist.hpp"

#include <algorithm>
#include <numeric>

namespace lifescope {
namespace {

/// The shortest way to make a table: a plain gate on two others.
struct Formula {
    int length = 0;
    GateTable gate = 0;
    GateTable first = 0;
    GateTable second = 0;
};

/// Of the tables that give 0 when all the inputs are 0. The plain gates make all those, and no others.
const Formula& formulaFor(GateTable table) {
    static const auto formulas = [] {
        constexpr int unknown = 99;
        std::array<Formula, 256> all;
        all.fill({unknown});
        for (const GateTable input : inputTables) all.at(input) = {};
        std::vector<std::vector<GateTable>> byLength{{inputTables.begin(), inputTables.end()}};
        const auto combine = [&](int length, GateTable a, GateTable b) {
            for (const GateTable gate : {gates::both, gates::either, gates::differ, gates::secondOnly}) {
                const auto made = gateOn<GateTable>(gate, {a, b, b});
                if (all.at(made).length != unknown) continue;
                all.at(made) = {length, gate, a, b};
                byLength.back().push_back(made);
            }
        };
        for (int length = 1; !byLength.back().empty(); ++length) {
            byLength.emplace_back();
            for (int firstLength = 0; firstLength < length; ++firstLength)
                for (const GateTable a : byLength[firstLength])
                    for (const GateTable b : byLength[length - 1 - firstLength]) combine(length, a, b);
        }
        return all;
    }();
    return formulas.at(table);
}

}  // namespace

int plainGatesIn(GateTable table) {
    return formulaFor(table % 2 == 0 ? table : ~table).length;
}

Netlist::Wires Netlist::inputWires() const {
    Wires wires(inputs);
    std::iota(wires.begin(), wires.end(), 0);
    return wires;
}

Netlist::Wire Netlist::add(GateTable table, std::array<Wire, 3> from) {
    // An input that makes no difference must not keep other gates in being.
    const auto matters = [&](int input) {
        auto flipped = inputTables;
        flipped.at(input) ^= 0xFF;
        return gateOn(table, flipped) != table;
    };
    const Wire used = from.at(matters(1) ? 1 : matters(0) ? 0 : 2);
    for (int input = 0; input < 3; ++input)
        if (!matters(input)) from.at(input) = used;
    gates.push_back({table, from});
    return wireCount() - 1;
}

Netlist Netlist::swept() const {
    std::vector<bool> needed(wireCount());
    for (const Wire output : outputs) needed[output] = true;
    for (Wire wire = wireCount() - 1; wire >= inputs; --wire)
        if (needed[wire])
            for (const Wire from : gates[wire - inputs].inputs) needed[from] = true;
    Netlist result{inputs};
    Wire wire = inputs;
    result.outputs = apply(inputWires(), [&](GateTable table, const std::array<Wire, 3>& from) {
        return needed[wire++] ? result.add(table, from) : 0;
    });
    return result;
}

// A wire that would be 1 when all the inputs are 0 carries its opposite instead, and whatever reads it makes
// up for that. So negating costs nothing.
Netlist Netlist::lowered() const {
    struct Signal {
        Wire wire;
        bool inverted;
    };
    Netlist result{inputs};
    const auto spell = [&](const auto& self, GateTable table, const std::array<Signal, 3>& from) -> Wire {
        const Formula& formula = formulaFor(table);
        if (formula.length == 0)
            return from.at(std::ranges::find(inputTables, table) - inputTables.begin()).wire;
        const Wire first = self(self, formula.first, from);
        const Wire second = self(self, formula.second, from);
        return result.add(formula.gate, {first, second, second});
    };
    const auto lower = [&](GateTable table, const std::array<Signal, 3>& from) {
        std::array<GateTable, 3> carried{};
        for (int input = 0; input < 3; ++input) {
            const auto* first = std::ranges::find(from, from.at(input).wire, &Signal::wire);
            carried.at(input) = inputTables.at(first - from.begin()) ^ (from.at(input).inverted ? 0xFF : 0);
        }
        table = gateOn(table, carried);
        const bool inverted = table % 2 == 1;
        return Signal{spell(spell, inverted ? ~table : table, from), inverted};
    };

    std::vector<Signal> signals;
    for (const Wire input : inputWires()) signals.push_back({input, false});
    for (const auto [wire, inverted] : apply(signals, lower))
        result.outputs.push_back(inverted ? result.add(gates::notFirst, {wire, wire, wire}) : wire);
    return result.swept();
}

}  // namespace lifescope
