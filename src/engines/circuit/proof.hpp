#pragma once

#include "engines/circuit/circuit.hpp"

namespace lifescope {

/// Refuses the circuit unless it agrees with the rule on all 512 squares. If the rule has more states, it is
/// tried on all of them again and again, with each state in the centre and others around it.
void prove(const Circuit& circuit, const Rule& rule);

}  // namespace lifescope
