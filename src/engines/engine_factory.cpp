#include "engines/engine_factory.hpp"

#include "core/reference_engine.hpp"
#include "core/refusal.hpp"
#include "engines/cpu/cpu_engine.hpp"
#include "engines/gpu/fragment_kernel.hpp"
#include "engines/gpu/gpu_engine.hpp"
#include "engines/gpu/kernel_choice.hpp"
#include "engines/sparse/sparse_engine.hpp"

namespace lifescope {

EngineFactory::EngineFactory(const EngineSettings& settings, std::shared_ptr<gl::Context> context)
    : settings_(settings), context_(std::move(context)) {}

const std::shared_ptr<gl::Context>& EngineFactory::context() {
    if (!context_) context_ = gl::Context::headless();
    return context_;
}

std::unique_ptr<Engine> EngineFactory::make(EngineKind kind, const Grid& grid, const Rule& rule) {
    requireRunnable(rule, grid);
    if (!suits(kind, grid))
        throw Refusal(
            "the {} engine runs only {}", nameIn(engineNames, kind),
            grid.finite() ? "the infinite plane (--topology infinite)" : "finite grids; give it a --size");
    if (!grid.finite()) return std::make_unique<SparseEngine>(rule, settings_.threads, settings_.memoryLimit);
    if (kind == EngineKind::automatic) return makeFastest(grid, rule);
    if (kind == EngineKind::reference) return std::make_unique<ReferenceEngine>(grid, rule);
    if (kind == EngineKind::cpu) return std::make_unique<CpuEngine>(grid, rule, settings_.threads);
    return makeOnGpu(kind, grid, rule);
}

std::unique_ptr<Engine> EngineFactory::makeFastest(const Grid& grid, const Rule& rule) {
    // The processor steps so few cells in less time than it takes to hand a GPU a command.
    constexpr Coordinate mostCellsForCpu = Coordinate{1} << 20;
    try {
        if (grid.size.area() > mostCellsForCpu && !context()->device().software)
            return makeOnGpu(EngineKind::automatic, grid, rule);
    } catch (const Refusal&) {
        // There is no GL, or no room on the device. The processor may still manage.
    }
    return make(EngineKind::cpu, grid, rule);
}

std::unique_ptr<Engine> EngineFactory::makeOnGpu(EngineKind kind, const Grid& grid, const Rule& rule) {
    const gl::Device& device = context()->device();
    Kernels kernels;
    if (kind == EngineKind::compute || (kind == EngineKind::automatic && device.version >= 430))
        kernels = computeKernels(device);
    // Second in line, so that a race cut short has still tried one kernel of each kind.
    if (kind != EngineKind::compute)
        kernels.insert(kernels.begin() + (kernels.empty() ? 0 : 1), std::make_unique<FragmentKernel>());

    auto engine = std::make_unique<GpuEngine>(grid, rule, context_, nullptr);
    // A software driver takes seconds over each kernel, and which will win is known.
    auto kernel = device.software ? std::move(kernels.front())
                                  : fastestKernel(std::move(kernels), context_, grid, rule, Seconds{0.4});
    engine->swapKernel(kernel);
    return engine;
}

}  // namespace lifescope
