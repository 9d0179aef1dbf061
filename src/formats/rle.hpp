#pragma once

namespace lifescope {

/// Under a rule with more states, RLE has A to X for the first so many. Each further lot of them has a letter
/// from p onwards in front.
constexpr int rleCapitals = 24;

}  // namespace lifescope
