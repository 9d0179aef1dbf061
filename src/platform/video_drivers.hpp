#pragma once

namespace lifescope {

#ifdef __linux__
/// SDL's driver for GL through EGL with no display. Other systems have no EGL, and use a hidden window.
constexpr const char* headlessDriver = "offscreen";
/// Left to choose, SDL would fall back to `offscreen`, and the window would run unseen for ever.
constexpr const char* visibleDrivers = "x11,wayland,kmsdrm";
#else
constexpr const char* headlessDriver = nullptr;
constexpr const char* visibleDrivers = nullptr;
#endif

}  // namespace lifescope
