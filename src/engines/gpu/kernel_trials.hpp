#pragma once

#include "engines/gpu/kernel.hpp"
#include "gl/context.hpp"

/// Tries kernels on soups of their own, with the context that is current.
namespace lifescope {

/// A grid of about so many texels (powers of two), on which a driver compiles the same variants of the same
/// shaders as on `grid`: it has a gap where that has, and its texture's sides are powers of two where those
/// are. Any gluing is tried as a torus, which is all that a kernel sees of it.
Grid trialGridFor(const Grid& grid, const Rule& rule, Size texels);

/// Refuses, naming the kernel, unless it gives the CPU engine's cells on a grid of that topology and size.
std::shared_ptr<const Kernel> compiledAndChecked(const KernelRecipe& recipe,
                                                 const std::shared_ptr<gl::Context>& context,
                                                 const Grid& trial, const Rule& rule,
                                                 Sleepers sleepers = Sleepers::stepped);

/// Has the driver compile all that an engine on such a grid will need, so that it is in the driver's cache.
void warmUp(const KernelRecipe& recipe, const std::shared_ptr<gl::Context>& context, const Grid& trial,
            const Rule& rule);

/// Cell updates a second, by the device's own timer.
double rateOf(const std::shared_ptr<const Kernel>& kernel, const std::shared_ptr<gl::Context>& context,
              const Grid& track, const Rule& rule);

}  // namespace lifescope
