// For scripts/shader-report: has the driver compile every kernel that its device is offered. Ahead of
// whatever the driver prints about each comes a line of JSON that describes it, on standard error like the
// rest.

#include <nlohmann/json.hpp>

#include "core/refusal.hpp"
#include "engines/gpu/fragment_kernel.hpp"
#include "engines/gpu/kernel_lineup.hpp"
#include "engines/gpu/reducer.hpp"
#include "engines/gpu/sleep_map.hpp"
#include "formats/rule_text.hpp"
#include "gl/context.hpp"

namespace lifescope {
namespace {

void printDriverMessage(GLenum /*source*/, GLenum /*type*/, GLuint /*id*/, GLenum /*severity*/,
                        GLsizei /*length*/, const GLchar* text, const void* /*user*/) {
    fmt::print(stderr, "{}\n", text);
}

void compile(const std::string& name, Generations depth, const Grid& grid, const Rule& rule,
             nlohmann::json facts, const std::function<void(const gl::Surface&, const gl::Surface&)>& use) {
    // Some drivers compile a shader only when it is used.
    const TextureLayout layout(grid, rule);
    const gl::Surface source(layout.texels, layout.format(), gl::Wrap::repeat, TextureLayout::layers);
    const gl::Surface target(source.size(), layout.format(), gl::Wrap::repeat, TextureLayout::layers);
    gl::finish();
    facts.update({{"name", name},
                  {"depth", depth.count},
                  {"variant", grid.glued() ? "torus" : rule.text().substr(0, 12)}});
    fmt::print(stderr, "\nKERNEL {}\n", facts.dump());
    use(source, target);
    gl::finish();
}

void compile(const KernelRecipe& recipe, Generations depth, const Grid& grid, const Rule& rule,
             const nlohmann::json& facts) {
    compile(recipe.name, depth, grid, rule, facts, [&](const gl::Surface& source, const gl::Surface& target) {
        recipe.compile(grid.topology, rule)
            ->run({grid, source, target, depth, source.bounds(), {{1, 1}, gl::r8}});
    });
}

void compileAll(const gl::Device& device, const Grid& grid, const Rule& rule) {
    if (!hasRegistersFor(device, rule)) return;
    const int words = TextureLayout::layers * TextureLayout(grid, rule).cellsPerTexel / 32;
    for (const ComputeShape& shape : computeShapesFor(device, rule)) {
        compile(computeKernel(device.vendor, shape), shape.deepest(), grid, rule,
                {{"words_kept",
                  static_cast<double>(words * shape.kept(shape.deepest()).area()) / shape.invocations()},
                 {"defines", shape.defines(steppingDefines(device.vendor, grid.topology, rule)).text()}});
    }
    for (Generations depth = fragmentDepthFor(device, rule); depth.count > 0;
         depth.count = depth.count > 1 ? 1 : 0)
        compile(fragmentKernel(device.vendor, depth), depth, grid, rule, {{"words_kept", words}});
    const auto compileLooking = [&](const char* name, const char* file, bool counts) {
        compile(
            name, GpuReducer::depth, grid, rule, {{"words_kept", words}},
            [&](const gl::Surface& source, const gl::Surface& target) {
                const gl::Program program(
                    file,
                    GpuReducer::aheadDefinesFor(device.vendor, grid.topology, rule).flag("COUNTS", counts));
                const gl::Surface sleep({1, 1}, gl::r8);
                useOnCells(program, grid, source);
                setSleep(program, sleep);
                target.draw(source.bounds());
            });
    };
    if (SleepMap::suits(rule)) compileLooking("surveying", "survey.frag", false);
    if (rule.states > 2) return;
    compileLooking("looking ahead", "ahead.frag", false);
    compileLooking("looking ahead, with counts", "ahead.frag", true);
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
    // A long Life-like circuit, and then the longest of each other kind.
    for (const char* rule :
         {"B35678/S1357", "B245/S136H", "B3/S2-i34q", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e",
          "MAPRXx2nznYZEGZwOW9vPvIWzfOkcveH8Gw6mtE8TBDbdcp/mm9nozrpqB9HewlsbCH7+JsB/8NIdfbCzN3dzilxg",
          "345/2/4", "1456/2356/16", "LifeHistory", "02ae3eijkq4iz5ar6i7e/2ci3ai4c8/255", "LifeSuper"})
        compileAll(device, {Topology::bounded, {1024, 1024}}, parseRule(rule).rule);
    return 0;
} catch (const std::exception& failure) {
    std::fputs(failure.what(), stderr);
    return 1;
}
