#pragma once

#include <SDL_events.h>

#include <string>

namespace lifescope {

/// The action table's name for the key of a key press or text event, or nothing.
///
/// Punctuation and digits are taken from text events, which know the layout and the keypad; everything else
/// from key presses. So each keystroke gives one name.
std::string keyName(const SDL_Event& event);

}  // namespace lifescope
