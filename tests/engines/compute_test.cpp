#include <set>

#include "engines/gpu/gpu_engine.hpp"
#include "engines/gpu/kernel_lineup.hpp"
#include "support/engines.hpp"

namespace lifescope::testing {
namespace {

TEST_SUITE_BEGIN("compute");

constexpr std::array vendors{gl::Vendor::nvidia, gl::Vendor::nouveau,  gl::Vendor::amd,
                             gl::Vendor::intel,  gl::Vendor::software, gl::Vendor::unknown};

gl::Device deviceBy(gl::Vendor vendor) {
    return {.vendor = vendor, .version = 430, .sharedMemory = {48 << 10}};
}

TEST_CASE("the compute kernel passes the engine suite") {
    // Small, so that it compiles quickly and even small grids have many seams.
    const EngineOn make = onKernel(computeKernel(gl::Vendor::software, {2, 8, 2, 4, 8}));
    checkFiniteEngine(make, 0);
    checkQuietWorlds(make);
}

TEST_CASE("the largest shape fits NVIDIA's shared memory") {
    const auto shapes = computeShapesFor(deviceBy(gl::Vendor::nvidia), {});
    CHECK(std::ranges::any_of(
        shapes, [](const ComputeShape& shape) { return shape.text() == "2x16 tile, 8x32 group, depth 8"; }));
}

TEST_CASE("each maker's circuit is the rule") {
    for (const gl::Vendor vendor : {gl::Vendor::nvidia, gl::Vendor::amd, gl::Vendor::intel}) {
        CAPTURE(static_cast<int>(vendor));
        for (const Rule& rule : {Rule{}, Rule::of("368", "0245"), ruleOf("LifeHistory")}) {
            const auto engine = onKernel(computeKernel(vendor, {1, 8, 4, 4, 8}))(torus(200, 100), rule);
            checkAllNeighbourhoods(*engine);
            checkSoup(*engine, 2, {1, 20});
        }
    }
}

TEST_CASE("every vendor's shapes are exact across their seams, for steps that they do not divide") {
    std::set<std::string> tried;
    for (const gl::Vendor vendor : vendors) {
        for (ComputeShape shape : computeShapesFor(deviceBy(vendor), {})) {
            // llvmpipe has less shared memory than a card. A lower group runs the same code for each tile.
            while (shape.sharedMemory() > factory().context()->device().sharedMemory) shape.groupHeight /= 2;
            const std::string name = fmt::format(
                "{}, gates {}, {}", shape.text(),
                vendor == gl::Vendor::nvidia || vendor == gl::Vendor::amd ? static_cast<int>(vendor) : -1,
                shape.packed());
            if (!tried.insert(name).second) continue;
            INFO(name);
            // A soup straddles every seam. These have more than two workgroups each way, and end within one.
            const Size kept = shape.kept(shape.deepest());
            const Size size{(2 * kept.width + 1) * cellsPerBlock + 37,
                            std::max<Coordinate>(2 * kept.height * TextureLayout::layers, 300) + 11};
            const Topology topology = tried.size() % 2 == 0 ? Topology::torus : Topology::bounded;
            checkLargeSoup(*onKernel(computeKernel(vendor, shape))({topology, size}, {}), {83});
        }
    }
}

TEST_CASE("dead edges hold wherever they fall in a workgroup") {
    constexpr ComputeShape shape{1, 8, 4, 6, 16};
    const auto kernel = computeKernel(gl::Vendor::software, shape).compile(Topology::bounded, {});
    for (Coordinate extra = 0; extra < 32; ++extra) {
        GpuEngine engine(bounded(3 * 384 + 63 * extra % 384, 96 + extra), {}, factory().context(), {kernel});
        checkSoup(engine, extra, {16, 7});
    }
}

TEST_CASE("a card is offered only shapes that fill it, unless the grid is too small for any") {
    for (const gl::Vendor vendor : {gl::Vendor::nvidia, gl::Vendor::amd, gl::Vendor::intel}) {
        const gl::Device device = deviceBy(vendor);
        const std::vector<ComputeShape> shapes = computeShapesFor(device, {});
        for (const Coordinate side : {4096, 8192, 65536}) {
            const Grid grid = torus(side, side);
            for (const KernelRecipe& recipe :
                 KernelLineup(EngineKind::compute, device, grid, {}).contenders) {
                const auto shape = std::ranges::find_if(
                    shapes, [&](const ComputeShape& each) { return recipe.name.ends_with(each.text()); });
                REQUIRE(shape != shapes.end());
                CHECK(shape->workgroupsFor({grid, {}}) >= (vendor == gl::Vendor::intel ? 64 : 192));
            }
        }
        CHECK(KernelLineup(EngineKind::compute, device, torus(65536, 65536), {}).contenders.size() ==
              shapes.size() - 1);
        CHECK(KernelLineup(EngineKind::compute, device, torus(64, 64), {}).contenders.size() == 1);
    }
    const gl::Device intel = deviceBy(gl::Vendor::intel);
    CHECK(KernelLineup(EngineKind::automatic, intel, torus(64, 64), ruleOf("tlife")).contenders.size() == 1);
    CHECK_SAYS(refusalOf([&] { KernelLineup(EngineKind::compute, intel, torus(64, 64), ruleOf("tlife")); }),
               "too few registers");
    const gl::Device old{.renderer = "an old chip", .version = 410};
    CHECK_SAYS(refusalOf([&] { KernelLineup(EngineKind::compute, old, torus(64, 64), {}); }), "has only 4.1");
    CHECK(KernelLineup(EngineKind::automatic, old, torus(64, 64), {}).contenders.size() == 1);
}

TEST_CASE("the engine that --engine compute gives is exact, and never shows part of a generation") {
    const auto engine = factory().make(EngineKind::compute, torus(8191, 4099), {});
    CHECK(engine->kind() == EngineKind::compute);
    checkSlicing(*engine);
    checkSoup(*factory().make(EngineKind::compute, torus(39, 24), {}), 1, {1, 150});
}

}  // namespace
}  // namespace lifescope::testing
