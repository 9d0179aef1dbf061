#include "engines/gpu/fragment_kernel.hpp"

namespace lifescope {

Generations FragmentKernel::depthFor(Generations wanted) const {
    // Each depth is a program to compile, so there are only two.
    constexpr Generations deepest{4};
    return wanted >= deepest ? deepest : Generations{1};
}

void FragmentKernel::run(const Job& job) {
    const auto depth = static_cast<int>(job.depth.count);
    const gl::Program& program =
        programs_[steppingDefines(job.grid, job.rule)
                      .value("GENERATIONS", depth)
                      .unrolledLoop("FOR_EACH_GENERATION", depth)
                      .unrolledLoop("FOR_EACH_ROW", TextureLayout::layers + 2 * depth)];
    useOnCells(program, job.grid, job.source);
    job.target.draw(job.texels);
}

}  // namespace lifescope
