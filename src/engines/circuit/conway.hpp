#pragma once

#include "engines/circuit/netlist.hpp"

namespace lifescope {

/// The two functions of shaders/conway.glsl.
struct ConwayNetlists {
    /// A full adder: from three wires to their ones and twos.
    Netlist sum;
    /// From the ones and twos of each of three rows, and the centre.
    Netlist verdict;
};

ConwayNetlists conwayNetlists(GateSet gates);

}  // namespace lifescope
