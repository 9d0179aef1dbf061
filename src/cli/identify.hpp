#pragma once

#include "analysis/census.hpp"
#include "cli/console.hpp"

namespace lifescope {

/// From apgcode to count.
Json toJson(const Census& census);
std::string tableOf(const Census& census);

}  // namespace lifescope
