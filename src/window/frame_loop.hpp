#pragma once

#include "window/desktop.hpp"
#include "window/window.hpp"

namespace lifescope {

/// Handles input and draws frames until it is time to quit. With nothing to do, it rests.
FrameTimes runFrames(EngineFactory& factory, Viewer& viewer, Desktop& desktop, const WindowOptions& options);

}  // namespace lifescope
