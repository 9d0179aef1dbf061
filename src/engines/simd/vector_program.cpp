#include "engines/simd/vector_program.hpp"
#include <algorithm>

namespace lifescope {

using Value = VectorProgram::Value;

Value VectorProgram::valueOf(const Instruction& instruction) {
    const auto [place, fresh] = known_.try_emplace(instruction, static_cast<Value>(instructions_.size()));
    if (fresh) {
        instructions_.push_back(instruction);
        scheduled_.push_back(false);
    }
    return place->second;
}

Value VectorProgram::gate(GateTable table, const std::array<Value, 3>& inputs) {
    const auto [a, b, c] = inputs;
    if (table == gates::both || table == gates::either || table == gates::differ)
        return valueOf({Operation::gate, table, {std::min(a, b), std::max(a, b)}});
    return valueOf({Operation::gate, table, table == gates::secondOnly ? Values{a, b} : Values{a, b, c}});
}

VectorProgram::Values VectorProgram::apply(const Netlist& netlist, const Values& inputs) {
    return netlist.apply(inputs, [this](GateTable table, const auto& from) { return gate(table, from); });
}

Value VectorProgram::shiftedUp(Value word, Value below) {
    if (set_.hasFunnelShifts()) return valueOf({Operation::funnelUp, 1, {word, below}});
    return gate(gates::either, {shiftedUp(word), valueOf({Operation::shiftDown, 63, {below}})});
}

Value VectorProgram::shiftedDown(Value word, Value above) {
    if (set_.hasFunnelShifts()) return valueOf({Operation::funnelDown, 1, {word, above}});
    return gate(gates::either, {shiftedDown(word), valueOf({Operation::shiftUp, 63, {above}})});
}

// Depth first, which keeps few values waiting.
void VectorProgram::schedule(Value value) {
    if (scheduled_[value] || instructions_[value].operation == Operation::load) return;
    for (const Value input : instructions_[value].inputs) schedule(input);
    scheduled_[value] = true;
    order_.push_back(value);
}

// Depth first, nearly every gate waits for the one before. So a later one that need not is put between them.
void VectorProgram::interleave(std::span<Value> steps) const {
    const std::ptrdiff_t furthest = 20 * vectorsPerTurn_;
    for (auto placed = steps.begin(); steps.end() - placed > 1; ++placed) {
        for (auto next = placed + 1; next != steps.end() && next - placed < furthest; ++next) {
            const Values& inputs = instructions_[*next].inputs;
            if (std::find_first_of(placed, next, inputs.begin(), inputs.end()) != next) continue;
            std::rotate(placed + 1, next, next + 1);
            break;
        }
    }
}

void VectorProgram::storeRow(std::span<const std::pair<Coordinate, Value>> wordsAndValues) {
    const auto start = order_.size();
    for (const auto& [word, value] : wordsAndValues) schedule(value);
    interleave(std::span(order_).subspan(start));
    for (const auto& [word, value] : wordsAndValues)
        schedule(valueOf({Operation::store, 0, {value}, {rows_, word}}));
    schedule(valueOf({Operation::endOfRow, ++rows_}));
}

}  // namespace lifescope
