#pragma once

#include <map>

#include "engines/gpu/kernel.hpp"

namespace lifescope {

/// Steps with shaders/step.frag, which runs on any GL 3.3 device.
class FragmentKernel final : public Kernel {
public:
    /// Deeper passes fetch less but step more halo.
    static constexpr Generations bestDepth{4};

    explicit FragmentKernel(Generations deepest = bestDepth) : deepest_(deepest) {}

    [[nodiscard]] EngineKind kind() const override { return EngineKind::fragment; }
    void configure(const Grid& grid, const Rule& rule) override;
    [[nodiscard]] Generations depthFor(Generations wanted) const override;
    [[nodiscard]] Coordinate texelRowsTogether() const override { return 64; }
    void run(const Job& job) override;

private:
    const gl::Program& programFor(Generations depth);

    Generations deepest_;
    Grid grid_;
    Rule rule_;
    /// Compiled when first needed.
    std::map<Generations, gl::Program> programs_;
};

}  // namespace lifescope
