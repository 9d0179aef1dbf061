#pragma once

#include <cstdlib>

namespace lifescope {

#ifdef __APPLE__

// With no EGL, a context that shows nothing has a hidden window.
constexpr const char* headlessDriver = nullptr;
inline const char* visibleDrivers() {
    return nullptr;
}

#else

/// SDL's driver for GL through EGL with no display.
constexpr const char* headlessDriver = "offscreen";

/// Left to choose, SDL 2 would take X11 on a Wayland desktop, and be blurred by its scale; and with neither
/// it would fall back to `offscreen`, where the window would run unseen for ever. Wayland that is not named
/// might still be found, but on the machine's own screen, and not that of someone who has logged in from
/// afar.
inline const char* visibleDrivers() {
    const char* named = std::getenv("WAYLAND_DISPLAY");
    return named != nullptr && *named != '\0' ? "wayland,x11,kmsdrm" : "x11,kmsdrm";
}

#endif

}  // namespace lifescope
