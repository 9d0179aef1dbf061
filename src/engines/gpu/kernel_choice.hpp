#pragma once

#include "engines/gpu/kernel.hpp"
#include "gl/context.hpp"

namespace lifescope {

using Kernels = std::vector<std::unique_ptr<Kernel>>;

/// A compute kernel of each shape that suits the device. Refuses a device without GL 4.3.
Kernels computeKernels(const gl::Device& device);

/// Races the kernels, in order, on a soup like the grid, and returns the fastest. It starts on no kernel
/// that it does not expect to finish within the budget. One that the driver cannot compile, or whose cells
/// disagree with the CPU engine's, is out of the race; if all are, it refuses.
std::unique_ptr<Kernel> fastestKernel(Kernels kernels, const std::shared_ptr<gl::Context>& context,
                                      const Grid& grid, const Rule& rule, Seconds budget);

}  // namespace lifescope
