#pragma once

#include "analysis/census.hpp"
#include "core/big_integer.hpp"

namespace lifescope {

/// On an endless grid: the period with which it repeats, ships aside; unless something is active, or a ship
/// may yet meet something. If there are only ships, it is theirs.
[[nodiscard]] std::optional<BigInteger> settledPeriodOf(const Census& census, const Grid& grid);

}  // namespace lifescope
