#pragma once

#include <map>
#include <string>

#include "formats/pattern_file.hpp"

namespace lifescope {

/// The patterns built into the program from assets/patterns, by name.
const std::map<std::string, PatternFile, std::less<>>& patternLibrary();

/// Refuses an unknown name with the list of those known.
const PatternFile& builtInPattern(std::string_view name);

}  // namespace lifescope
