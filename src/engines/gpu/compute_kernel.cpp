#include "engines/gpu/compute_kernel.hpp"

#include "core/refusal.hpp"

namespace lifescope {
namespace {

// From fewest operations to fewest registers: which matters more depends on the chip.
constexpr auto hardwareShapes = std::to_array<ComputeShape>({
    {2, 24, 8, 16, 8},
    {2, 16, 8, 16, 8},
    {2, 16, 8, 32, 8},
    {2, 8, 16, 16, 8},
    {1, 8, 16, 16, 8},
});

// llvmpipe reads shared memory a lane at a time, so that one word costs as much as stepping twenty. These
// share nothing but packed sides, among the eight lanes of one vector. Larger tiles are slow to compile.
constexpr auto softwareShapes = std::to_array<ComputeShape>({
    {2, 32, 8, 1, 4, ComputeShape::Sides::packed},
    {3, 32, 8, 1, 4, ComputeShape::Sides::packed},
    {2, 64, 8, 1, 8, ComputeShape::Sides::packed},
});

static_assert(hardwareShapes[0].operationsPerWord() <= 10.5);

}  // namespace

std::string ComputeShape::text() const {
    return fmt::format("{}x{} tile, {}x{} group, depth {}{}", tileWidth, tileHeight, groupWidth, groupHeight,
                       halo, packed() ? ", packed" : "");
}

std::vector<ComputeShape> ComputeShape::suitedTo(const gl::Device& device) {
    if (device.version < 430)
        throw Refusal("the compute engine needs OpenGL 4.3, and {} has only {}.{}", device.renderer,
                      device.version / 100, device.version / 10 % 10);
    std::vector<ComputeShape> shapes(hardwareShapes.begin(), hardwareShapes.end());
    if (device.software) shapes.insert(shapes.begin(), softwareShapes.begin(), softwareShapes.end());
    std::erase_if(shapes,
                  [&](const ComputeShape& shape) { return shape.sharedMemory() > device.sharedMemory; });
    return shapes;
}

Generations ComputeKernel::depthFor(Generations wanted) const {
    return std::min(wanted, Generations{static_cast<std::uint64_t>(shape_.halo)});
}

Coordinate ComputeKernel::texelRowsTogether() const {
    return shape_.keptRows() / TextureLayout::layers;
}

void ComputeKernel::run(const Job& job) {
    const gl::Program& program = programs_[steppingDefines(job.grid, job.rule)
                                               .value("TILE_WIDTH", shape_.tileWidth)
                                               .value("TILE_HEIGHT", shape_.tileHeight)
                                               .value("GROUP_WIDTH", shape_.groupWidth)
                                               .value("GROUP_HEIGHT", shape_.groupHeight)
                                               .value("HALO", shape_.halo)
                                               .value("PACKED_SIDES", shape_.packed() ? 1 : 0)
                                               .unrolledLoop("FOR_EACH_COLUMN", shape_.tileWidth)
                                               .unrolledLoop("FOR_EACH_ROW", shape_.tileHeight)];
    const Rect blocks = job.texels.refined({1, TextureLayout::layers});
    useOnCells(program, job.grid, job.source);
    program.set("generations", static_cast<int>(job.depth.count));
    program.set("firstRow", static_cast<int>(blocks.top));
    program.set("endRow", static_cast<int>(blocks.bottom));
    glBindImageTexture(0, job.target.texture(), 0, GL_TRUE, 0, GL_WRITE_ONLY, GL_RGBA32UI);
    glDispatchCompute(divideUp(blocks.width(), shape_.keptColumns()),
                      divideUp(blocks.height(), shape_.keptRows()), 1);
    // GL orders everything but image stores by itself. What comes next may sample, copy, draw or store.
    glMemoryBarrier(GL_TEXTURE_FETCH_BARRIER_BIT | GL_TEXTURE_UPDATE_BARRIER_BIT |
                    GL_FRAMEBUFFER_BARRIER_BIT | GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
}

}  // namespace lifescope
