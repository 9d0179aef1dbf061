#pragma once

#include <vector>

#include "engines/gpu/compute_kernel.hpp"

namespace lifescope {

/// The compute shapes that the device's compiler can hold in registers under the rule. The first is the
/// smallest, and the rest are the likeliest first. scripts/shader-report checks every one.
std::vector<ComputeShape> computeShapesFor(const gl::Device& device, const Rule& rule);

/// The same for the fragment kernel.
Generations fragmentDepthFor(const gl::Device& device, const Rule& rule);

/// Whether it can hold any kernel at all.
bool hasRegistersFor(const gl::Device& device, const Rule& rule);

/// The kernels that a device is offered for one job.
struct KernelLineup {
    /// `kind` is fragment, compute, or automatic for both. Refuses compute on a device without GL 4.3,
    /// and any kind that would spill.
    KernelLineup(EngineKind kind, const gl::Device& device, const Grid& grid, const Rule& rule);

    /// Quick to compile.
    KernelRecipe starter;
    /// The likeliest to be the fastest first.
    std::vector<KernelRecipe> contenders;
};

}  // namespace lifescope
