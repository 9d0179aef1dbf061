#include "engines/circuit/circuit.hpp"
#include "engines/circuit/proof.hpp"
#include "support/testing.hpp"

namespace lifescope::testing {
namespace {

TEST_SUITE_BEGIN("cpu");

std::size_t lengthOf(const Rule& rule, GateSet gates = GateSet::anyGate) {
    const auto circuit = compiled(rule, gates);
    return circuit->cell.gates.size() + circuit->square.gates.size();
}

TEST_CASE("lowering keeps the function of every gate, and uses only plain ones") {
    for (int table = 0; table < 256; ++table) {
        Netlist netlist{3};
        netlist.outputs = {netlist.add(table, {2, 0, 1})};
        const std::vector inputs(inputTables.begin(), inputTables.end());
        const Netlist lowered = netlist.lowered();
        CHECK(lowered.apply(inputs, gateOn<GateTable>) == netlist.apply(inputs, gateOn<GateTable>));
        CHECK(lowered.gates.size() <= 5);
        for (const Netlist::Gate& gate : lowered.gates)
            CHECK(std::ranges::count(std::array{gates::both, gates::either, gates::differ, gates::secondOnly,
                                                gates::notFirst},
                                     gate.table) == 1);
    }
}

TEST_CASE("circuits are short") {
    CHECK(lengthOf({}) == 6);
    CHECK(lengthOf(ruleOf("tlife")) <= 18);
    CHECK(lengthOf(ruleOf("Star Wars")) <= 14);
    CHECK(lengthOf(ruleOf("LifeHistory")) <= 17);
    Dice dice(1);
    for (int round = 0; round < 20; ++round) CHECK(lengthOf(dice.rule()) <= 10);
    for (int round = 0; round < 3; ++round) CHECK(lengthOf(dice.lopsidedRule()) <= 85);
}

TEST_CASE("rules of every kind compile for either set of gates, and so are proven") {
    Dice dice(2);
    std::vector rules{Rule::of("", ""), Rule::of("012345678", "012345678"), Rule::of("", "012345678"),
                      ruleOf("B/SSuper")};
    while (rules.size() < 40) rules.push_back(dice.anyRule());
    for (const Rule& rule : rules)
        for (const GateSet gates : {GateSet::anyGate, GateSet::twoInputs})
            CHECK_NOTHROW(compiled(rule, gates));
}

TEST_CASE("the proof fails if one square of the table, or one gate, is wrong") {
    Dice dice(3);
    for (const Rule& rule : {Rule{}, dice.lopsidedRule(), ruleOf("Star Wars")}) {
        Circuit circuit = *compiled(rule, GateSet::anyGate);
        Rule other = rule;
        other.table.flip(dice.between(0, squareCount - 1));
        CHECK_SAYS(refusalOf([&] { prove(circuit, other); }), "is wrong");
        circuit.square.gates.back().table ^= 0xFF;
        CHECK_SAYS(refusalOf([&] { prove(circuit, rule); }), "is wrong");
    }
}

}  // namespace
}  // namespace lifescope::testing
