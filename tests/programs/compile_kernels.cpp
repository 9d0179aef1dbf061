// For scripts/shader-report: has the driver compile every kernel that its device is offered. Ahead of
// whatever the driver prints about each comes a line of JSON that describes it, on standard error like the
// rest.

#include <nlohmann/json.hpp>

#include "core/refusal.hpp"
#include "engines/gpu/fragment_kernel.hpp"
#include "engines/gpu/kernel_lineup.hpp"
#include "gl/context.hpp"

namespace lifescope {
namespace {

void printDriverMessage(GLenum /*source*/, GLenum /*type*/, GLuint /*id*/, GLenum /*severity*/,
                        GLsizei /*length*/, const GLchar* text, const void* /*user*/) {
    fmt::print(stderr, "{}\n", text);
}

void compile(const KernelRecipe& recipe, Generations depth, const Grid& grid, const Rule& rule,
             nlohmann::json facts) {
    // Some drivers compile a shader only when it is used.
    const gl::Surface source(TextureLayout(grid).texels, gl::rgba32ui, gl::Wrap::repeat,
                             TextureLayout::layers);
    const gl::Surface target(source.size(), gl::rgba32ui, gl::Wrap::repeat, TextureLayout::layers);
    gl::finish();
    facts.update({{"name", recipe.name},
                  {"depth", depth.count},
                  {"rule", rule.text()},
                  {"topology", nameIn(topologyNames, grid.topology)}});
    fmt::print(stderr, "\nKERNEL {}\n", facts.dump());
    recipe.compile(grid.topology, rule)->run({grid, source, target, depth, source.bounds()});
    gl::finish();
}

void compileAll(const gl::Device& device, const Grid& grid, const Rule& rule) {
    const GateSet gates = gateSetOf(device.vendor);
    for (const ComputeShape& shape : computeShapesFor(device, rule)) {
        const auto words = shape.kept(shape.deepest()).area() * TextureLayout::layers * planesPerBlock;
        compile(computeKernel(gates, shape), shape.deepest(), grid, rule,
                {{"words_kept", static_cast<double>(words) / shape.invocations()},
                 {"defines", shape.defines(steppingDefines(gates, grid.topology, rule)).text()}});
    }
    for (Generations depth = fragmentDepthFor(device, rule); depth.count > 0;
         depth.count = depth.count > 1 ? 1 : 0)
        compile(fragmentKernel(gates, depth), depth, grid, rule,
                {{"words_kept", TextureLayout::layers * planesPerBlock}});
}

}  // namespace
}  // namespace lifescope

/// With the argument "nvidia" it takes the device to be under NVIDIA's own driver, for the sake of the
/// macros.
int main(int count, char** arguments) try {
    using namespace lifescope;
    const auto context = gl::Context::headless();
    gl::Device device = context->device();
    if (count > 1 && std::string_view(arguments[1]) == "nvidia") device.vendor = gl::Vendor::nvidia;
    if (device.vendor == gl::Vendor::nouveau) {
        glEnable(GL_DEBUG_OUTPUT);
        glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, nullptr, GL_TRUE);
        glDebugMessageCallback(printDriverMessage, nullptr);
    }
    for (const Topology topology : {Topology::torus, Topology::bounded})
        compileAll(device, {topology, {1024, 1024}}, {});
    // Of all Life-like rules, this has the most terms.
    compileAll(device, {Topology::bounded, {1024, 1024}}, Rule::of("0", "01234567"));
    return 0;
} catch (const std::exception& failure) {
    std::fputs(failure.what(), stderr);
    return 1;
}
