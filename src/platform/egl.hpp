#pragma once

#include <optional>
#include <string_view>

/// What SDL 2 does not ask of EGL, which serves contexts with no display and those on Wayland.
namespace lifescope::egl {

/// A core context like the current one, that is told when its device is reset; or null, as when the current
/// one is not EGL's. Drivers end the process on a reset of any other kind of context.
void* resetAwareContext(int version);

/// The place among EGL's devices of a card such as "card1".
std::optional<int> indexOf(std::string_view card);

}  // namespace lifescope::egl
