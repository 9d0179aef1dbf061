#include "engines/gpu/fragment_kernel.hpp"

namespace lifescope {

void FragmentKernel::configure(const Grid& grid, const Rule& rule) {
    grid_ = grid;
    rule_ = rule;
    programs_.clear();
}

Generations FragmentKernel::depthFor(Generations wanted) const {
    // Each depth is a program to compile, so there are only two.
    return wanted >= deepest_ ? deepest_ : Generations{1};
}

const gl::Program& FragmentKernel::programFor(Generations depth) {
    if (const auto known = programs_.find(depth); known != programs_.end()) return known->second;
    const auto generations = static_cast<int>(depth.count);
    const gl::Defines defines = steppingDefines(grid_, rule_)
                                    .value("GENERATIONS", generations)
                                    .unrolledLoop("FOR_EACH_GENERATION", generations)
                                    .unrolledLoop("FOR_EACH_ROW", TextureLayout::layers + 2 * generations);
    return programs_.try_emplace(depth, "step.frag", defines).first->second;
}

void FragmentKernel::run(const Job& job) {
    useOnCells(programFor(job.depth), grid_, job.source);
    job.target.draw(job.texels);
}

}  // namespace lifescope
