#pragma once

#include <memory>

#include "engines/dense_engine.hpp"
#include "engines/gpu/kernel.hpp"
#include "gl/context.hpp"

namespace lifescope {

/// Keeps the grid in a ping-pong pair of textures (texture_layout.hpp) and steps it with a kernel.
/// Seeding, counting and reducing are shaders too, so that cells leave the device only when read.
class GpuEngine final : public DenseEngine {
public:
    GpuEngine(const Grid& grid, const Rule& rule, std::shared_ptr<gl::Context> context,
              std::unique_ptr<Kernel> kernel);

    [[nodiscard]] EngineKind kind() const override { return kernel_->kind(); }
    [[nodiscard]] std::string device() const override { return context_->device().renderer; }
    [[nodiscard]] Bytes memory() const override { return {2 * layout_.bytes().count}; }
    /// The engine must have a kernel whenever it steps.
    void swapKernel(std::unique_ptr<Kernel>& other);

    std::uint64_t population() override;
    std::uint64_t fingerprint() override;
    void reduce(const DensityPatch& patch, DensityImage& image) override;
    /// As above, into an R8 surface on the device.
    void reduce(const DensityPatch& patch, const gl::Surface& image);

private:
    Pass beginPass(Generations wanted) override;
    void stepRows(const Pass& pass, Rows rows) override;
    void endPass(const Pass& pass) override;
    void waitUntilIdle() override;
    void fill(const Soup& soup) override;
    void download(const Rect& region, std::span<Block> blocks) override;
    void upload(const Rect& region, std::span<const Block> blocks) override;

    enum class Summary { count, hash };

    std::vector<std::uint32_t> summarise(Summary summary);
    void renewGap();

    std::shared_ptr<gl::Context> context_;
    std::unique_ptr<Kernel> kernel_;
    TextureLayout layout_;
    gl::Surface front_;
    gl::Surface back_;
    Generations gapLifeLeft_;
    gl::ProgramCache seed_{"seed.frag"};
    gl::ProgramCache seam_{"seam.frag"};
    gl::ProgramCache count_{"count.frag"};
    gl::ProgramCache fineDensity_{"density_fine.frag"};
    gl::ProgramCache coarseDensity_{"density_coarse.frag"};
    std::optional<gl::Surface> packedDensities_;
};

}  // namespace lifescope
