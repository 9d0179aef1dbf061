#pragma once

#include <functional>
#include <string_view>

#include "core/geometry.hpp"
#include "core/units.hpp"

namespace lifescope {

/// The machine's memory, or the cap on this process or its container where that is lower.
Bytes machineMemory();

/// What one engine may take: three quarters of the machine's memory.
Bytes usableMemory();

/// Refuses a grid unless fits(size), naming what limits it and the largest square grid that fits.
void requireRoom(Size size, std::string_view engine, std::string_view limit,
                 const std::function<bool(Size)>& fits);

}  // namespace lifescope
