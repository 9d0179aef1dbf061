#pragma once

#include "engines/engine_factory.hpp"
#include "gl/device.hpp"
#include "viewer/viewer.hpp"

namespace lifescope {

struct WindowOptions {
    /// These default to what they were last time.
    std::optional<Size> size;
    std::optional<Theme> theme;
    std::optional<Effects> effects;
    bool fullScreen = false;
    bool tour = false;
    /// How much larger than usual to draw the interface. By default, the desktop's scale.
    std::optional<float> interfaceScale;
    bool vsync = true;
    /// Quit after so many.
    std::optional<std::uint64_t> frames;
    /// On quitting: the whole window, and the view alone.
    std::optional<std::filesystem::path> screenshot;
    std::optional<std::filesystem::path> picture;
};

/// Over the last few thousand frames.
struct FrameTimes {
    double perSecond = 0;
    Seconds median{};
    Seconds percentile99{};
    Seconds longest{};
};

Effects usualEffectsOn(const gl::Device& device);

/// Runs the window until it is closed, and then lets `atExit` see the final state. The world is asked for
/// once the size of a grid that would suit the display is known.
void runWindow(const std::function<World(Size)>& world, ViewerOptions viewerOptions,
               const WindowOptions& options, const EngineSettings& engines,
               const std::function<void(Viewer&, const FrameTimes&)>& atExit);

}  // namespace lifescope
