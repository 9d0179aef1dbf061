#pragma once

#include <string>

#include "core/grid.hpp"

namespace lifescope {

/// What follows the colon of a rule, as in "T64+3,48" or "K64*,48". A refusal is worded as the end of a
/// sentence about the rule.
Grid parseGrid(std::string_view text);
std::string gridText(const Grid& grid);

/// "WxH", or "N" for a square.
Size parseSize(std::string_view text);
/// As in "64x48", or "endless x 48".
std::string sizeText(Size size);

}  // namespace lifescope
