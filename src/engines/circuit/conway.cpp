// Runs shaders/conway.glsl on words that, in place of working anything out, write down what is done to them.

#include "engines/circuit/conway.hpp"

namespace lifescope {
namespace {

struct Word {
    Netlist* netlist = nullptr;
    Netlist::Wire wire = 0;

    [[nodiscard]] Word through(GateTable table, Word second, Word third) const {
        return {netlist, netlist->add(table, {wire, second.wire, third.wire})};
    }
    Word operator&(Word other) const { return through(gates::both, other, other); }
    Word operator|(Word other) const { return through(gates::either, other, other); }
    Word operator^(Word other) const { return through(gates::differ, other, other); }
    Word operator~() const { return through(gates::notFirst, *this, *this); }
};

#define FUNCTION static

struct WithAnyGate {
#define GATES ANY_GATE
#define GATE(name, body)                                                          \
    static Word name(Word first, Word second, Word third) {                       \
        constexpr int a = inputTables[0], b = inputTables[1], c = inputTables[2]; \
        return first.through((body)&0xFF, second, third);                         \
    }
#include "shaders/conway.glsl"
#undef GATE
#undef GATES
};

struct WithTwoInputs {
#define GATES TWO_INPUTS
#define GATE(name, body)                       \
    static Word name(Word a, Word b, Word c) { \
        return body;                           \
    }
#include "shaders/conway.glsl"
#undef GATE
#undef GATES
};
#undef FUNCTION

template <class Source>
ConwayNetlists traced() {
    ConwayNetlists result{{3}, {7}};
    const auto sum = Source::sumRow({&result.sum, 0}, {&result.sum, 1}, {&result.sum, 2});
    result.sum.outputs = {sum.ones.wire, sum.twos.wire};
    const auto in = [&](Netlist::Wire wire) { return Word{&result.verdict, wire}; };
    result.verdict.outputs = {Source::conway({in(0), in(1)}, {in(2), in(3)}, {in(4), in(5)}, in(6)).wire};
    return result;
}

}  // namespace

ConwayNetlists conwayNetlists(GateSet gates) {
    return gates == GateSet::anyGate ? traced<WithAnyGate>() : traced<WithTwoInputs>();
}

}  // namespace lifescope
