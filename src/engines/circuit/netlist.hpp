#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace lifescope {

/// What a chip can do in one instruction, as shaders/conway.glsl numbers them.
enum class GateSet { anyGate, andOr, twoInputs };

/// A gate of three inputs is known by its value on these three bytes, which list all eight cases.
using GateTable = std::uint8_t;
constexpr std::array<GateTable, 3> inputTables{0xF0, 0xCC, 0xAA};

/// The gates that every chip has. Only the first two inputs count.
namespace gates {
constexpr GateTable both = inputTables[0] & inputTables[1];
constexpr GateTable either = inputTables[0] | inputTables[1];
constexpr GateTable differ = inputTables[0] ^ inputTables[1];
constexpr GateTable secondOnly = inputTables[1] & ~inputTables[0];
constexpr GateTable notFirst = static_cast<GateTable>(~inputTables[0]);
}  // namespace gates

/// A gate on every bit of some words. Given tables, it gives the table of the whole.
template <class Bits>
constexpr Bits gateOn(GateTable table, const std::array<Bits, 3>& in) {
    const auto ofThird = [&](int pair) {
        const unsigned cases = table >> 2 * pair & 3;
        return Bits(cases == 0 ? Bits{} : cases == 1 ? Bits(~in[2]) : cases == 2 ? in[2] : Bits(~Bits{}));
    };
    const auto select = [](const Bits& choice, const Bits& no, const Bits& yes) {
        return Bits(no ^ (choice & (no ^ yes)));
    };
    return select(in[0], select(in[1], ofThird(0), ofThird(1)), select(in[1], ofThird(2), ofThird(3)));
}

/// Gates in an order in which they can be worked out. Wires are numbered: the inputs, and then each gate.
struct Netlist {
    using Wire = int;
    using Wires = std::vector<Wire>;

    /// One with fewer than three inputs repeats one.
    struct Gate {
        GateTable table = 0;
        std::array<Wire, 3> inputs{};
    };

    int inputs = 0;
    std::vector<Gate> gates;
    Wires outputs;

    [[nodiscard]] Wire wireCount() const { return inputs + static_cast<int>(gates.size()); }
    [[nodiscard]] Wires inputWires() const;
    Wire add(GateTable table, std::array<Wire, 3> from);
    /// Adds a copy of another netlist, fed from these wires, and returns its outputs.
    Wires add(const Netlist& part, const Wires& from) {
        return part.apply(from, [this](GateTable table, const auto& in) { return add(table, in); });
    }

    /// Works it out with gate(table, three values). A value may be bits, a name, or an instruction.
    template <class Value>
    [[nodiscard]] std::vector<Value> apply(std::vector<Value> values, auto gate) const {
        for (const auto& [table, from] : gates)
            values.push_back(gate(table, std::array{values[from[0]], values[from[1]], values[from[2]]}));
        std::vector<Value> results;
        results.reserve(outputs.size());
        for (const Wire output : outputs) results.push_back(values[output]);
        return results;
    }

    /// Without the gates that no output depends on.
    [[nodiscard]] Netlist swept() const;
    /// The same function in the gates that every chip has. `notFirst` comes only at an output.
    [[nodiscard]] Netlist lowered() const;
};

/// The inputs of a netlist, from their parts.
template <class Value = Netlist::Wire>
std::vector<Value> joined(std::initializer_list<std::vector<Value>> parts) {
    std::vector<Value> all;
    for (const auto& part : parts) all.insert(all.end(), part.begin(), part.end());
    return all;
}

/// How many gates lowered() makes of one.
int plainGatesIn(GateTable table);

}  // namespace lifescope
