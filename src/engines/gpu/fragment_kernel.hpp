#pragma once

#include "engines/gpu/kernel.hpp"

namespace lifescope {

/// Steps with shaders/step.frag, which runs on any GL 3.3 device.
class FragmentKernel final : public Kernel {
public:
    [[nodiscard]] EngineKind kind() const override { return EngineKind::fragment; }
    [[nodiscard]] Generations depthFor(Generations wanted) const override;
    [[nodiscard]] Coordinate texelRowsTogether() const override { return 64; }
    void run(const Job& job) override;

private:
    gl::ProgramCache programs_{"step.frag"};
};

}  // namespace lifescope
