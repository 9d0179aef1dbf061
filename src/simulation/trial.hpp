#pragma once

#include "simulation/frame.hpp"

namespace lifescope {

/// Null if the stamp is too large, or its surroundings could not be followed truly.
std::shared_ptr<const Trial> trialOf(const command::Stamp& stamp, LiveWorld& world);

}  // namespace lifescope
