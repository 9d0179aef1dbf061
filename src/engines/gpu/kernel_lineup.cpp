#include "engines/gpu/kernel_lineup.hpp"

#include "core/refusal.hpp"
#include "engines/gpu/fragment_kernel.hpp"

namespace lifescope {
namespace {

using enum gl::Vendor;
constexpr auto packed = ComputeShape::Sides::packed;

bool hasShortCircuit(const Rule& rule) {
    return rule.states == 2 && rule.isTotalistic();
}

std::vector<ComputeShape> shapesOf(gl::Vendor vendor, const Rule& rule) {
    // A long circuit wants the registers for itself, and costs so much that the halo's share hardly matters.
    if (!hasShortCircuit(rule)) {
        if (vendor == software) return {{1, 8, 8, 8, 8}};
        if (vendor == intel && (rule.digits() > 4 || !rule.isTotalistic())) return {};
        return {{1, 8, 8, 8, 8}, {1, 8, 16, vendor == intel ? 14 : 16, 8}};
    }
    // llvmpipe reads shared memory a lane at a time, so that one word costs as much as stepping twenty. The
    // second shares nothing but packed sides, among the eight lanes of one vector.
    if (vendor == software) return {{1, 8, 8, 8, 8, packed}, {2, 64, 8, 1, 8, packed}};
    // Intel has about 120 registers a lane. Its oldest chips with compute shaders run 448 lanes in a
    // workgroup.
    if (vendor == intel)
        return {{1, 8, 8, 8, 8, packed},
                {1, 8, 14, 32, 16, packed},
                {1, 8, 16, 28, 8, packed},
                {1, 8, 16, 14, 8, packed}};

    if (vendor == unknown) return {{1, 8, 8, 8, 8}, {1, 8, 16, 16, 8}};
    // A 2x16 tile fills all 255 registers, which leaves none for a longer circuit or a poorer compiler.
    if (vendor == nouveau || !rule.isConway()) return {{1, 8, 8, 8, 8}, {2, 8, 8, 32, 8}, {1, 8, 16, 16, 8}};
    // Depth 16 is for cards whose arithmetic outruns their memory.
    return {{1, 8, 8, 8, 8},  {2, 16, 8, 32, 8}, {2, 16, 8, 32, 16}, {2, 16, 8, 16, 8},
            {2, 8, 8, 32, 8}, {2, 8, 8, 16, 8},  {1, 8, 16, 16, 8}};
}

/// Two for each multiprocessor of the largest cards, which have about 130 (NVIDIA), 96 (AMD) and 32 (Intel).
Coordinate workgroupsToFill(gl::Vendor vendor) {
    if (vendor == software) return 0;
    return vendor == intel ? 64 : vendor == amd ? 192 : 256;
}

}  // namespace

std::vector<ComputeShape> computeShapesFor(const gl::Device& device, const Rule& rule) {
    std::vector<ComputeShape> shapes = shapesOf(device.vendor, rule);
    std::erase_if(shapes,
                  [&](const ComputeShape& shape) { return shape.sharedMemory() > device.sharedMemory; });
    return shapes;
}

Generations fragmentDepthFor(const gl::Device& device, const Rule& rule) {
    if (device.vendor == intel) return {rule.isConway() ? 2U : 1U};
    if (hasShortCircuit(rule)) return {4};
    // More states mean more to fetch, which depth shares out. A long circuit would only do its halo over
    // again.
    if (!rule.isTotalistic() || rule.digits() > 4) return {1};
    return {device.vendor == software ? 4U : 2U};
}

bool hasRegistersFor(const gl::Device& device, const Rule& rule) {
    return device.vendor != intel || rule.family != Family::super;
}

KernelLineup::KernelLineup(EngineKind kind, const gl::Device& device, const Grid& grid, const Rule& rule) {
    const std::vector<ComputeShape> shapes =
        kind == EngineKind::fragment ? std::vector<ComputeShape>() : computeShapesFor(device, rule);
    if (!hasRegistersFor(device, rule) ||
        (kind == EngineKind::compute && shapesOf(device.vendor, rule).empty()))
        throw Refusal("{} has too few registers to run {} that way; use the auto engine", device.renderer,
                      rule.text());
    if (kind == EngineKind::compute && shapes.empty())
        throw Refusal("the compute engine needs OpenGL 4.3, and {} has only {}.{}", device.renderer,
                      device.version / 100, device.version / 10 % 10);
    starter = kind == EngineKind::compute ? computeKernel(device.vendor, shapes.front())
                                          : fragmentKernel(device.vendor, {1});

    for (std::size_t index = 1; index < shapes.size(); ++index)
        if (shapes[index].workgroupsFor({grid, rule}) >= workgroupsToFill(device.vendor))
            contenders.push_back(computeKernel(device.vendor, shapes[index]));
    // No shape makes more workgroups than the smallest, and it wastes the most on halo.
    if (contenders.empty() && !shapes.empty())
        contenders.push_back(computeKernel(device.vendor, shapes.front()));
    if (kind != EngineKind::compute)
        contenders.push_back(fragmentKernel(device.vendor, fragmentDepthFor(device, rule)));
}

}  // namespace lifescope
