#include "engines/gpu/fragment_kernel.hpp"
#include "engines/gpu/kernel_lineup.hpp"
#include "gl/context.hpp"
#include "support/engines.hpp"

namespace lifescope::testing {
namespace {

TEST_SUITE_BEGIN("fragment");

std::unique_ptr<Engine> fragmentEngine(const Grid& grid, const Rule& rule = {}) {
    return onKernel(fragmentKernel(factory().context()->device().vendor, {4}))(grid, rule);
}

TEST_CASE("the fragment engine is right in quiet worlds") {
    checkQuietWorlds(onKernel(fragmentKernel(factory().context()->device().vendor, {4})));
}

TEST_CASE("the fragment engine passes the engine suite") {
    checkFiniteEngine(onKernel([](const Rule& rule) {
                          const gl::Device& device = factory().context()->device();
                          const bool isShort = rule.shape == Neighbourhood::vonNeumann;
                          return fragmentKernel(device.vendor,
                                                isShort ? Generations{4} : fragmentDepthFor(device, rule));
                      }),
                      0);
}

TEST_CASE("the fragment kernel is exact as each maker's chips get it") {
    for (const gl::Vendor vendor : {gl::Vendor::nvidia, gl::Vendor::amd, gl::Vendor::intel})
        for (const Grid& grid : {torus(300, 70), bounded(300, 70)})
            checkSoup(*onKernel(fragmentKernel(vendor, {2}))(grid, {}), 1, {1, 41});
}

TEST_CASE("the fragment engine is exact on large grids") {
    for (const Grid& grid : {torus(4097, 4099), torus(2048, 2048), bounded(3000, 1111)})
        checkLargeSoup(*fragmentEngine(grid), {70});
}

TEST_CASE("the fragment engine never shows part of a generation") {
    checkSlicing(*fragmentEngine(torus(8191, 4099)));
}

TEST_CASE("a grid takes two bits a cell, and little more if it is awkward") {
    CHECK(TextureLayout(torus(65536, 65536), {}).bytes() == Bytes::mebibytes(512));
    CHECK(TextureLayout(torus(65536, 65536), ruleOf("Star Wars")).bytes() == Bytes::mebibytes(1024));
    CHECK(TextureLayout(torus(65535, 65537), {}).bytes() < Bytes::mebibytes(516));
}

TEST_CASE("a grid past the device's limits is refused with a size that fits") {
    CHECK_SAYS(refusalOf([] { fragmentEngine(torus(8, 1 << 20)); }), "texture size");
    CHECK_SAYS(refusalOf([] { fragmentEngine(torus(1 << 20, 100'000)); }), "the largest square that fits is");
}

}  // namespace
}  // namespace lifescope::testing
