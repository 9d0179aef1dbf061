#pragma once

#include <functional>
#include <string_view>

#include "core/geometry.hpp"
#include "core/units.hpp"

namespace lifescope {

/// Refuses a grid unless fits(size), naming what limits it and the largest square grid that fits.
void requireRoom(Size size, std::string_view engine, std::string_view limit,
                 const std::function<bool(Size)>& fits);

/// For a pattern on the plane that has outgrown what the user allows it.
[[noreturn]] void refuseForMemory(Bytes limit);

}  // namespace lifescope
