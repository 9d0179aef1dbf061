#pragma once

#include <memory>

#include "core/rule.hpp"
#include "engines/circuit/netlist.hpp"

namespace lifescope {

/// A rule as gates, to be applied to many cells at once. Every engine but the reference is made from one.
///
/// It has three stages, so that what neighbours have in common is worked out once. Each stage's inputs are
/// listed in order. A stage has outputs that the next may not need; those must cost nothing.
struct Circuit {
    /// From the digits of a cell's state, to the marks that its neighbours see. The first says if it is
    /// alive.
    Netlist cell;
    /// From the marks of three cells in a row, west first, to signals that serve three rows.
    Netlist row;
    /// From the signals of three rows, the top first, and the digits of the centre, to its next digits.
    Netlist square;
    /// Whether west and east may be swapped in all three rows, and the top and bottom rows. Neighbours that
    /// then each take the other as their last input ask for some of the same gates.
    bool symmetric = false;
};

/// Proven against the rule's table. Unless `gates` is anyGate, it has only the gates that every chip has.
/// The last few are remembered.
std::shared_ptr<const Circuit> compiled(const Rule& rule, GateSet gates);

}  // namespace lifescope
