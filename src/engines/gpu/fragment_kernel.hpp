#pragma once

#include "engines/gpu/kernel.hpp"

namespace lifescope {

/// Steps with shaders/step.frag, which runs on any GL 3.3 device, by up to 4 generations a pass.
KernelRecipe fragmentKernel(gl::Vendor vendor, Generations depth);

/// Adds the macros that shaders/tile.glsl needs to those of steppingDefines().
gl::Defines tileDefines(gl::Defines stepping, Generations generations);

}  // namespace lifescope
