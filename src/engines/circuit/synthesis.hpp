#pragma once

#include <bitset>

#include "engines/circuit/netlist.hpp"

namespace lifescope {

/// A wire's value in each of up to 512 cases.
using Column = std::bitset<512>;

/// What a netlist is to do. Outside `cases` it may do as it likes.
struct Specification {
    std::vector<Column> inputs;
    std::vector<Column> outputs;
    Column cases;
};

/// Finds a netlist that is short in that set of gates, in about 10 ms, and always the same one. `hints` has
/// the same inputs, and gates that may be of use.
Netlist synthesised(const Specification& wanted, const Netlist& hints, GateSet gates);

}  // namespace lifescope
