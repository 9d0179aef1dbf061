#pragma once

#include <span>

namespace lifescope {

// Text that has been through a forum or a chat. These mend it in place, so its lines keep their numbers.

/// Web pages have no-break and zero-width spaces. Comments keep theirs.
void mendSpaces(std::span<char> text);

/// Blanks out the talk, tags and fences around a pattern. Returns whether there was one; refuses several.
bool uncoverPattern(std::span<char> text);

}  // namespace lifescope
