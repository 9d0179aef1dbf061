#pragma once

#include <optional>
#include <vector>

#include "core/rule.hpp"

/// Alan Hensel's notation, in which a letter after a count tells how so many neighbours are arranged.
namespace lifescope {

struct Arrangement {
    int count = 0;
    /// Zero where the count says it all: for 0 and 8, and in any neighbourhood but Moore's.
    char letter = 0;

    bool operator==(const Arrangement&) const = default;
};

/// Of the neighbours, whichever way the square is turned.
Arrangement arrangementOf(Square square, Neighbourhood shape);

/// The letters that may follow a count, in order.
std::string lettersFor(int count, Neighbourhood shape);

/// What follows the B (for a centre of 0) or the S (for centreCell), if the notation can say it.
std::optional<std::string> conditionsText(const Rule& rule, Square centre);

/// The rule with one condition more or less. It never gains B0 or B1, under which all patterns explode.
Rule mutated(const Rule& rule, std::uint64_t seed);

}  // namespace lifescope
