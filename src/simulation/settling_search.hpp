#pragma once

#include "simulation/live_world.hpp"

namespace lifescope {

/// Leaves the world at the first generation from which it repeats, escaping ships aside, and returns the
/// period; or else leaves it at the cap. `seek` takes the world to any generation.
std::optional<BigInteger> searchForSettling(LiveWorld& world, const std::optional<Generation>& cap,
                                            const Progress& progress,
                                            const std::function<void(const Generation&)>& seek);

}  // namespace lifescope
