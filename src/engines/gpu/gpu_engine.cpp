#include "engines/gpu/gpu_engine.hpp"

#include <vector>

#include "core/memory.hpp"
#include "core/refusal.hpp"
#include "core/shaped_soup.hpp"
#include "engines/gpu/kernel_race.hpp"

namespace lifescope {
namespace {

static_assert(TextureLayout::layers == 8, "shaders/cells.glsl and rowsPerTransfer count on it");

TextureLayout checkedLayout(const Grid& grid, const Rule& rule, const gl::Device& device) {
    const TextureLayout layout(grid, rule);
    requireRoom(
        grid.size, "the graphics device",
        device.allowsTexture(layout.texels, TextureLayout::layers) ? "texture memory" : "texture size",
        [&](Size size) {
            return GpuEngine::fits({grid.topology, size, grid.shift}, rule, device);
        });
    return layout;
}

void setShape(const gl::Program& program, const glsl::SoupShape& shape) {
    program.set("shape.key", shape.key);
    program.set("shape.symmetry", shape.symmetry);
    for (const auto& [name, axis] :
         {std::pair<std::string, glsl::SoupAxis>{"shape.across", shape.across}, {"shape.down", shape.down}}) {
        program.set((name + ".cells").c_str(), axis.cells);
        program.set((name + ".texels").c_str(), axis.texels);
        program.set((name + ".texelsPerCell").c_str(), axis.texelsPerCell);
    }
}

void setGluing(const gl::Program& program, const glsl::Gluing& gluing) {
    for (const auto& [name, value] : {std::pair{"gluing.width", gluing.width},
                                      {"gluing.height", gluing.height},
                                      {"gluing.shiftX", gluing.shiftX},
                                      {"gluing.shiftY", gluing.shiftY},
                                      {"gluing.mirrorsX", gluing.mirrorsX},
                                      {"gluing.mirrorsY", gluing.mirrorsY},
                                      {"gluing.transposes", gluing.transposes}})
        program.set(name, static_cast<int>(value));
}

Rect texelsOf(const Rect& blocks, const TextureLayout& layout) {
    return blocks.coarsened({1, TextureLayout::layers}).refined({layout.texelsPerBlock(), 1});
}

}  // namespace

bool GpuEngine::fits(const Grid& grid, const Rule& rule, const gl::Device& device) {
    const TextureLayout layout(grid, rule);
    return device.allowsTexture(layout.texels, TextureLayout::layers) &&
           Bytes{2 * layout.bytes().count} <= device.textureMemory();
}

GpuEngine::GpuEngine(const Grid& grid, const Rule& rule, std::shared_ptr<gl::Context> context,
                     KernelSource source)
    : DenseEngine(grid, rule),
      context_(std::move(context)),
      layout_(checkedLayout(grid, rule, context_->device())),
      kernel_(std::move(source.starter)),
      startRace_(std::move(source.race)),
      front_(layout_.texels, layout_.format(), gl::Wrap::repeat, TextureLayout::layers),
      back_(layout_.texels, layout_.format(), gl::Wrap::repeat, TextureLayout::layers),
      gapLife_(grid.allowsDeepHalos(rule) ? TextureLayout::longestGapLife : Generations{1}) {
    front_.setMask(sleep_.mask());
    back_.setMask(sleep_.mask());
    front_.clear();
    gl::check();
}

void GpuEngine::requireOwnContext() const {
    if (resetsBefore_ != gl::resetCount()) throw DeviceLost();
}

void GpuEngine::followRace(Generations wanted) try {
    // A program that is about to end would have to wait for the compiler, and gain nothing by it.
    constexpr double worthwhileUpdates = 0x1p28;
    const double updatesPerPass = std::max(static_cast<double>(grid().size.area()), 0x1p18);
    if (startRace_ && (++passes_ + static_cast<double>(wanted.count)) * updatesPerPass > worthwhileUpdates)
        race_ = std::exchange(startRace_, nullptr)();
    if (!race_) return;
    const KernelRace::Standing standing = race_->standing();
    for (const std::string& fault : standing.faults) warn(fault + ", so it is not used");
    if (standing.over) race_.reset();
    if (!standing.leader) return;
    kernel_ = standing.leader->compile(grid().topology, rule());
    mayRegionsSleep_ = true;
} catch (const Refusal& refusal) {
    warn(fmt::format("a faster kernel cannot be had: {}", refusal.what()));
}

void GpuEngine::finish() {
    requireOwnContext();
    DenseEngine::finish();
    // Seeding and painting are queued too.
    gl::finish();
}

std::unique_ptr<Engine> GpuEngine::quickCopy() {
    requireOwnContext();
    // A software renderer copies no faster than it reads.
    if (context_->device().software() || !fits(grid(), rule(), context_->device())) return nullptr;
    auto copy = std::make_unique<GpuEngine>(grid(), rule(), context_, KernelSource{kernel_});
    copy->front_.copyFrom(front_, front_.bounds());
    return copy;
}

void GpuEngine::renewGap() {
    gapLifeLeft_ = gapLife_;
    if (!grid().glued()) return;
    for (const Rect& gap : {layout_.columnGap(), layout_.rowGap()}) {
        if (gap.empty()) continue;
        // A shader cannot write the texture that it reads, so the gap goes by way of the other.
        const gl::Program& program = seam_[cellDefines(rule())];
        useOnCells(program, grid(), front_);
        setGluing(program, grid().gluing());
        back_.draw(gap);
        front_.copyFrom(back_, gap);
    }
}

DenseEngine::Pass GpuEngine::beginPass(Generations wanted) {
    followRace(wanted);
    const Generations depth = kernel_->depthFor(std::min(wanted, gapLife_));
    // Renewing the gap would spoil a pass, so it must not be needed for a picture in the middle of one.
    if (gapLifeLeft_ < std::max(depth, std::min(GpuReducer::depth, gapLife_))) renewGap();
    if (keptAwake() || !mayRegionsSleep_ || !SleepMap::suits(rule())) sleep_.postpone(depth);
    const bool skips = sleep_.beginPass(front_, depth) == Sleepers::skipped;
    return {depth, layout_.rows(), kernel_->texelRowsTogether(depth) * TextureLayout::layers,
            skips ? std::nullopt : std::optional{1.0}};
}

void GpuEngine::stepRows(const Pass& pass, Rows rows) {
    kernel_->run({grid(), front_, back_, pass.depth,
                  Rect{0, rows.begin, layout_.texels.width, rows.end}.coarsened({1, TextureLayout::layers}),
                  sleep_.surface(), pass.share ? Sleepers::stepped : Sleepers::skipped});
}

void GpuEngine::endPass(const Pass& pass) {
    std::swap(front_, back_);
    gapLifeLeft_ -= pass.depth;
    sleep_.endPass(pass.depth);
}

Pending<Seconds> GpuEngine::timed(const std::function<void()>& slice) {
    requireOwnContext();
    return gl::timed(slice);
}

void GpuEngine::fill(const Soup& soup) {
    requireOwnContext();
    gapLifeLeft_ = {};
    // A young soup has nothing asleep, and would only pay for the surveys.
    sleep_.wakeAll(soup.odds() == 0 ? SleepMap::surveyLife : Generations{1024});
    if (soup.odds() == 0) return front_.clear();
    const gl::Program& program = seed_[cellDefines(rule()).flag("SHAPED", soup.shaped())];
    constexpr Coordinate cellsPerTexel = Coordinate{cellsPerBlock} * TextureLayout::layers;
    useOnCells(program, grid(), back_);
    program.set("odds", soup.odds());
    if (soup.shaped()) {
        const ShapedSoup shaped(soup, grid().size);
        const gl::Surface map(shaped.map.size, gl::r8);
        map.upload(map.bounds(), shaped.map.values.data());
        program.set("map", map, 1);
        setShape(program, shaped.shape);
        // A cell at a time takes some thirty times as long.
        drawInStrips(front_, front_.bounds(), 32 * cellsPerTexel);
    } else {
        program.set("seedLow", soup.seedLow());
        program.set("seedHigh", soup.seedHigh());
        program.set("lowestDigit", soup.lowestDigit());
        drawInStrips(front_, front_.bounds(), cellsPerTexel);
    }
    gl::check();
}

void GpuEngine::download(const Rect& region, std::span<Block> blocks) {
    requireOwnContext();
    if (layout_.digits == 1) return front_.download(texelsOf(region, layout_), blocks.data());
    std::vector<Block> stored(region.size().area() * layout_.texelsPerBlock());
    front_.download(texelsOf(region, layout_), stored.data());
    layout_.toBlocks(stored, blocks);
}

void GpuEngine::upload(const Rect& region, std::span<const Block> blocks) {
    requireOwnContext();
    gapLifeLeft_ = {};
    sleep_.wakeAll();
    if (layout_.digits == 1) return front_.upload(texelsOf(region, layout_), blocks.data());
    std::vector<Block> stored(region.size().area() * layout_.texelsPerBlock());
    layout_.toTexels(blocks, stored);
    front_.upload(texelsOf(region, layout_), stored.data());
}

Pending<Summarised> GpuEngine::summarise(Summary summary) {
    requireOwnContext();
    // What comes back is one word for so many rows of each column of texels.
    constexpr int rowsPerCount = 512;
    const gl::Surface counts(
        Rect::at({}, grid().size).coarsened({layout_.cellsPerTexel, rowsPerCount}).size(), gl::r32ui);
    const gl::Program& program = count_[cellDefines(rule()).flag("HASH", summary == Summary::fingerprint)];
    std::function<std::vector<std::uint32_t>()> parts;
    const Pending<Seconds> cost = gl::timed([&] {
        useOnCells(program, grid(), front_);
        program.set("rowsPerCount", rowsPerCount);
        drawInStrips(counts, counts.bounds(), Coordinate{cellsPerBlock} * rowsPerCount);
        parts = counts.downloadLater();
    });
    return {cost.ready, [=] {
                const Seconds taken = cost.await();
                std::uint64_t whole = 0;
                for (const std::uint32_t part : parts())
                    whole = summary == Summary::fingerprint ? mixed(whole, part) : whole + part;
                return Summarised{whole, taken};
            }};
}

void GpuEngine::reduce(const DensityPatch& patch, const gl::Surface& image) {
    if (gapLifeLeft_ < std::min(GpuReducer::depth, gapLife_)) renewGap();
    reducer_.reduce(front_, sleep_.surface(), patch, image);
}

ViewImage GpuEngine::render(const ViewRequest& request, Delivery delivery) {
    if (delivery == Delivery::inMemory) return Engine::render(request, delivery);
    requireOwnContext();
    const auto spare =
        std::ranges::find_if(images_, [](const auto& image) { return image.use_count() == 1; });
    const auto image =
        spare != images_.end() ? *spare : images_.emplace_back(std::make_shared<SurfaceImage>());
    gl::reserve(image->surface, request.size, gl::rg8);
    return {DensityImage(), image, gl::timed([&] {
                for (const DensityPatch& patch : request.patches) reduce(patch, *image->surface);
            })};
}

void GpuEngine::reduce(const DensityPatch& patch, DensityImage& image) {
    requireOwnContext();
    const gl::Surface surface(patch.squares.size(), gl::rg8);
    reduce({patch.scale, patch.squares, {}}, surface);
    std::vector<Densities> pixels(surface.size().area());
    surface.download(surface.bounds(), pixels.data());
    const Coordinate width = patch.squares.width();
    for (Coordinate row = 0; row < patch.squares.height(); ++row)
        std::copy_n(pixels.begin() + row * width, width, image.row(patch, row).begin());
}

}  // namespace lifescope
