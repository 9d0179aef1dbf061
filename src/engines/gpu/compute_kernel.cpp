#include "engines/gpu/compute_kernel.hpp"

#include <fmt/core.h>

namespace lifescope {
namespace {

class ComputeKernel final : public Kernel {
public:
    ComputeKernel(const gl::Defines& defines, const ComputeShape& shape)
        : shape_(shape), program_("step.comp", shape.defines(defines)) {}

    [[nodiscard]] EngineKind kind() const override { return EngineKind::compute; }
    [[nodiscard]] Generations depthFor(Generations wanted) const override {
        return std::min(wanted, shape_.deepest());
    }
    [[nodiscard]] Coordinate texelRowsTogether(Generations depth) const override {
        return shape_.kept(depth).height;
    }

    void run(const Job& job) const override {
        useOnCells(program_, job.grid, job.source);
        setSleep(program_, job.sleep, job.sleepers);
        program_.set("generations", static_cast<int>(job.depth.count));
        program_.set("halo", static_cast<int>(ComputeShape::haloFor(job.depth)));
        program_.set("firstRow", static_cast<int>(job.texels.top));
        program_.set("endRow", static_cast<int>(job.texels.bottom));
        glBindImageTexture(0, job.target.texture(), 0, GL_TRUE, 0, GL_WRITE_ONLY, job.target.format().stored);
        const Size groups = Rect::at({}, job.texels.size()).coarsened(shape_.kept(job.depth)).size();
        glDispatchCompute(groups.width, groups.height, 1);
        // GL orders everything but image stores by itself. What comes next may sample, copy, draw or store.
        glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_TEXTURE_UPDATE_BARRIER_BIT |
                        GL_FRAMEBUFFER_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
    }

private:
    ComputeShape shape_;
    gl::Program program_;
};

}  // namespace

std::string ComputeShape::text() const {
    return fmt::format("{}x{} tile, {}x{} group, depth {}", tileWidth, tileHeight, groupWidth, groupHeight,
                       depth);
}

gl::Defines ComputeShape::defines(gl::Defines stepping) const {
    return stepping.value("TILE_WIDTH", tileWidth)
        .value("TILE_HEIGHT", tileHeight)
        .value("GROUP_WIDTH", groupWidth)
        .value("GROUP_HEIGHT", groupHeight)
        .value("PACKED_SIDES", packed() ? 1 : 0)
        .unrolledLoop("FOR_EACH_COLUMN", tileWidth)
        .unrolledLoop("FOR_EACH_ROW", tileHeight)
        .unrolledLoop("FOR_EACH_TEXEL", tileHeight / TextureLayout::layers)
        .unrolledLoop("FOR_EACH_LAYER", TextureLayout::layers);
}

KernelRecipe computeKernel(gl::Vendor vendor, const ComputeShape& shape) {
    return {"compute, " + shape.text(), [=](Topology topology, const Rule& rule) {
                return std::make_shared<ComputeKernel>(steppingDefines(vendor, topology, rule), shape);
            }};
}

}  // namespace lifescope
