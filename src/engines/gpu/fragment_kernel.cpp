#include "engines/gpu/fragment_kernel.hpp"

#include <fmt/core.h>

namespace lifescope {
namespace {

gl::Program programFor(const gl::Defines& defines, Generations generations) {
    return gl::Program("step.frag", tileDefines(defines, generations));
}

/// Each depth is a program to compile, so it has only 1 and its deepest.
class FragmentKernel final : public Kernel {
public:
    FragmentKernel(const gl::Defines& defines, Generations deepest)
        : deepest_(deepest), single_(programFor(defines, {1})) {
        if (deepest.count > 1) deep_ = programFor(defines, deepest);
    }

    [[nodiscard]] EngineKind kind() const override { return EngineKind::fragment; }
    [[nodiscard]] Generations depthFor(Generations wanted) const override {
        return wanted >= deepest_ ? deepest_ : Generations{1};
    }
    [[nodiscard]] Coordinate texelRowsTogether(Generations /*depth*/) const override { return 64; }

    void run(const Job& job) const override {
        useOnCells(job.depth.count > 1 ? *deep_ : single_, job.grid, job.source);
        job.sleepers == Sleepers::skipped ? job.target.drawMasked(job.texels) : job.target.draw(job.texels);
    }

private:
    Generations deepest_;
    gl::Program single_;
    std::optional<gl::Program> deep_;
};

}  // namespace

gl::Defines tileDefines(gl::Defines stepping, Generations generations) {
    const auto depth = static_cast<int>(generations.count);
    return stepping.value("GENERATIONS", depth)
        .unrolledLoop("FOR_EACH_GENERATION", depth)
        .unrolledLoop("FOR_EACH_ROW", TextureLayout::layers + 2 * depth);
}

KernelRecipe fragmentKernel(gl::Vendor vendor, Generations depth) {
    return {fmt::format("fragment, depth {}", depth.count), [=](Topology topology, const Rule& rule) {
                return std::make_shared<FragmentKernel>(steppingDefines(vendor, topology, rule), depth);
            }};
}

}  // namespace lifescope
