#pragma once

#include <map>
#include <span>

#include "core/geometry.hpp"
#include "engines/simd/instruction_set.hpp"

namespace lifescope {

/// The body of a loop along some rows of 64-bit words, a vector at a time. It reads rows of one list, and
/// writes those of another, in order.
///
/// Values are only described, until they are stored. So one that is asked for twice is worked out once, and
/// one that nothing needs costs nothing.
class VectorProgram {
public:
    using Value = int;
    using Values = std::vector<Value>;

    /// `word` is counted from the loop's present place in the row.
    struct Address {
        int row = 0;
        Coordinate word = 0;

        auto operator<=>(const Address&) const = default;
    };

    /// Up is towards the high bits of each word. A funnel fills the bit left free from a second value.
    enum class Operation { load, gate, shiftUp, shiftDown, funnelUp, funnelDown, store, endOfRow };

    struct Instruction {
        Operation operation{};
        /// A gate's table, or a shift's distance.
        int constant = 0;
        Values inputs;
        Address address;

        auto operator<=>(const Instruction&) const = default;
    };

    /// If code is generated for it, each turn of the loop may see to several vectors side by side.
    explicit VectorProgram(InstructionSet set, int vectorsPerTurn = 1)
        : set_(set), vectorsPerTurn_(vectorsPerTurn) {}

    [[nodiscard]] InstructionSet set() const { return set_; }
    [[nodiscard]] int vectorsPerTurn() const { return vectorsPerTurn_; }
    /// Each gives the value that has its index.
    [[nodiscard]] const std::vector<Instruction>& instructions() const { return instructions_; }
    /// Those to carry out. Loads are left out, to be done where they are needed.
    [[nodiscard]] const Values& order() const { return order_; }

    Value load(Address address) { return valueOf({Operation::load, 0, {}, address}); }
    Values apply(const Netlist& netlist, const Values& inputs);
    Value shiftedUp(Value word) { return valueOf({Operation::shiftUp, 1, {word}}); }
    Value shiftedDown(Value word) { return valueOf({Operation::shiftDown, 1, {word}}); }
    /// With the bit that comes in taken from the word below, or above.
    Value shiftedUp(Value word, Value below);
    Value shiftedDown(Value word, Value above);

    /// Writes the next row. All its values are ready before any is stored, so it may lie over a row that they
    /// were read from, if no later one needs that.
    void storeRow(std::span<const std::pair<Coordinate, Value>> wordsAndValues);
    /// How long it is so far.
    [[nodiscard]] int rows() const { return rows_; }

private:
    Value gate(GateTable table, const std::array<Value, 3>& inputs);
    Value valueOf(const Instruction& instruction);
    void schedule(Value value);
    void interleave(std::span<Value> steps) const;

    InstructionSet set_;
    int vectorsPerTurn_;
    std::vector<Instruction> instructions_;
    std::map<Instruction, Value> known_;
    std::vector<bool> scheduled_;
    Values order_;
    int rows_ = 0;
};

}  // namespace lifescope
