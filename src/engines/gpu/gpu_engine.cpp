#include "engines/gpu/gpu_engine.hpp"

#include <numeric>
#include <vector>

#include "core/memory.hpp"

namespace lifescope {
namespace {

static_assert(TextureLayout::layers == 8, "shaders/cells.glsl and rowsPerTransfer count on it");

TextureLayout checkedLayout(const Grid& grid, const gl::Context& context) {
    const gl::Device& device = context.device();
    const Bytes room = std::min(device.largestTexture, Bytes{context.textureMemory().count / 2});
    const auto sidesFit = [&](Size size) {
        return Size{device.longestTextureSide, device.longestTextureSide}.holds(
            TextureLayout({grid.topology, size}).texels);
    };
    requireRoom(grid.size, "the graphics device", sidesFit(grid.size) ? "texture memory" : "texture size",
                [&](Size size) {
                    return sidesFit(size) && TextureLayout({grid.topology, size}).bytes() <= room;
                });
    return TextureLayout(grid);
}

/// Draws a region as strips that each touch about 2^28 cells, so that no one command runs for long.
void drawInStrips(const gl::Surface& target, const Rect& region, Coordinate cellsPerTexel) {
    const Coordinate rows = roundUp(divideUp(Coordinate{1} << 28, region.width() * cellsPerTexel), 4);
    for (Coordinate top = region.top; top < region.bottom; top += rows) {
        target.draw({region.left, top, region.right, std::min(top + rows, region.bottom)});
        glFlush();
    }
}

Rect texelsOf(const Rect& blocks) {
    return blocks.coarsened({1, TextureLayout::layers});
}

}  // namespace

GpuEngine::GpuEngine(const Grid& grid, const Rule& rule, std::shared_ptr<gl::Context> context,
                     std::unique_ptr<Kernel> kernel)
    : DenseEngine(grid, rule),
      context_(std::move(context)),
      kernel_(std::move(kernel)),
      layout_(checkedLayout(grid, *context_)),
      front_(layout_.texels, gl::rgba32ui, gl::Wrap::repeat, TextureLayout::layers),
      back_(layout_.texels, gl::rgba32ui, gl::Wrap::repeat, TextureLayout::layers) {
    front_.clear();
    gl::finish();
}

void GpuEngine::swapKernel(std::unique_ptr<Kernel>& other) {
    dropPass();
    kernel_.swap(other);
}

void GpuEngine::renewGap() {
    gapLifeLeft_ = TextureLayout::gapLife;
    if (!grid().wraps()) return;
    for (const Rect& gap : {layout_.columnGap(), layout_.rowGap()}) {
        if (gap.empty()) continue;
        // A shader cannot write the texture that it reads, so the gap goes by way of the other.
        useOnCells(seam_[{}], grid(), front_);
        back_.draw(gap);
        front_.copyFrom(back_, gap);
    }
}

DenseEngine::Pass GpuEngine::beginPass(Generations wanted) {
    const Generations depth = kernel_->depthFor(wanted);
    if (gapLifeLeft_ < depth) renewGap();
    return {depth, layout_.rows(), kernel_->texelRowsTogether() * TextureLayout::layers};
}

void GpuEngine::stepRows(const Pass& pass, Rows rows) {
    kernel_->run({grid(), rule(), front_, back_, pass.depth,
                  texelsOf({0, rows.begin, layout_.texels.width, rows.end})});
}

void GpuEngine::endPass(const Pass& pass) {
    std::swap(front_, back_);
    gapLifeLeft_ -= pass.depth;
}

void GpuEngine::waitUntilIdle() {
    gl::finish();
}

void GpuEngine::fill(const Soup& soup) {
    gapLifeLeft_ = {};
    if (soup.odds() == 0) return front_.clear();
    const gl::Program& program = seed_[{}];
    useOnCells(program, grid(), back_);
    program.set("seedLow", soup.seedLow());
    program.set("seedHigh", soup.seedHigh());
    program.set("odds", soup.odds());
    program.set("lowestDigit", soup.lowestDigit());
    drawInStrips(front_, front_.bounds(), Coordinate{cellsPerBlock} * TextureLayout::layers);
    gl::finish();
}

void GpuEngine::download(const Rect& region, std::span<Block> blocks) {
    front_.download(texelsOf(region), blocks.data());
}

void GpuEngine::upload(const Rect& region, std::span<const Block> blocks) {
    gapLifeLeft_ = {};
    front_.upload(texelsOf(region), blocks.data());
}

std::vector<std::uint32_t> GpuEngine::summarise(Summary summary) {
    // What comes back is one word for each 65536 cells.
    constexpr int rowsPerCount = 512;
    const gl::Surface counts(Rect::at({}, grid().size).coarsened({cellsPerBlock, rowsPerCount}).size(),
                             gl::r32ui);
    const gl::Program& program = count_[gl::Defines().value("HASH", summary == Summary::hash ? 1 : 0)];
    useOnCells(program, grid(), front_);
    program.set("rowsPerCount", rowsPerCount);
    drawInStrips(counts, counts.bounds(), Coordinate{cellsPerBlock} * rowsPerCount);
    std::vector<std::uint32_t> partial(counts.size().area());
    counts.download(counts.bounds(), partial.data());
    return partial;
}

std::uint64_t GpuEngine::population() {
    const auto counts = summarise(Summary::count);
    return std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
}

std::uint64_t GpuEngine::fingerprint() {
    const auto hashes = summarise(Summary::hash);
    return std::accumulate(hashes.begin(), hashes.end(), std::uint64_t{0}, mixed);
}

void GpuEngine::reduce(const DensityPatch& patch, const gl::Surface& image) {
    const Rect destination = Rect::at(patch.destination, patch.squares.size());
    if (patch.scale.level > 3) {
        const gl::Program& program = coarseDensity_[{}];
        useOnCells(program, grid(), front_);
        program.set("level", patch.scale.level);
        program.set("squareOffset", patch.squares.corner() - patch.destination);
        return drawInStrips(image, destination, patch.scale.square().area());
    }
    const Rect runs = patch.squares.coarsened({16, 1});
    gl::reserve(packedDensities_, runs.size(), gl::rgba32ui);
    const gl::Program& program = fineDensity_[{}];
    useOnCells(program, grid(), front_);
    program.set("level", patch.scale.level);
    program.set("firstTexel", runs.corner());
    packedDensities_->draw(Rect::at({}, runs.size()));
    image.copyBytesFrom(*packedDensities_, patch.squares.left % 16, destination);
}

void GpuEngine::reduce(const DensityPatch& patch, DensityImage& image) {
    const gl::Surface surface(patch.squares.size(), gl::r8);
    reduce({patch.scale, patch.squares, {}}, surface);
    std::vector<Density> pixels(surface.size().area());
    surface.download(surface.bounds(), pixels.data());
    const Coordinate width = patch.squares.width();
    for (Coordinate row = 0; row < patch.squares.height(); ++row)
        std::copy_n(pixels.begin() + row * width, width, image.row(patch, row).begin());
}

}  // namespace lifescope
