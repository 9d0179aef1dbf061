#include "engines/gpu/kernel_choice.hpp"

#include "core/refusal.hpp"
#include "engines/cpu/cpu_engine.hpp"
#include "engines/gpu/compute_kernel.hpp"
#include "engines/gpu/gpu_engine.hpp"

namespace lifescope {

Kernels computeKernels(const gl::Device& device) {
    Kernels kernels;
    for (const ComputeShape& shape : ComputeShape::suitedTo(device))
        kernels.push_back(std::make_unique<ComputeKernel>(shape));
    return kernels;
}

std::unique_ptr<Kernel> fastestKernel(Kernels kernels, const std::shared_ptr<gl::Context>& context,
                                      const Grid& grid, const Rule& rule, Seconds budget) {
    const Stopwatch watch;
    // Enough workgroups to fill a large GPU, and few enough cells for a small one.
    const Grid track{
        grid.topology,
        {std::min<Coordinate>(grid.size.width, 16384), std::min<Coordinate>(grid.size.height, 8192)}};
    constexpr Generations lap{16};
    const auto runLap = [&](Engine& engine) {
        engine.seed({}, track.size);
        engine.step(lap);
        return engine.population();
    };
    CpuEngine judge(track, rule, ThreadCount::all());
    const std::uint64_t expected = runLap(judge);

    GpuEngine engine(track, rule, context, nullptr);
    std::unique_ptr<Kernel> fastest;
    Seconds fastestLap = Seconds::max();
    Seconds lastTrial{};
    std::string fault = "it gives the wrong cells";
    for (auto& kernel : kernels) {
        if (fastest && watch.elapsed() + lastTrial > budget) break;
        const Stopwatch trial;
        engine.swapKernel(kernel);
        Seconds taken = Seconds::max();
        try {
            if (runLap(engine) == expected) {
                const Stopwatch lapWatch;
                engine.step(lap);
                taken = lapWatch.elapsed();
            }
        } catch (const Refusal& refusal) {
            fault = refusal.what();
        }
        engine.swapKernel(kernel);
        if (taken < fastestLap) {
            fastestLap = taken;
            fastest = std::move(kernel);
        }
        lastTrial = trial.elapsed();
    }
    if (!fastest) throw Refusal("no kernel works on {}: {}", context->device().renderer, fault);
    return fastest;
}

}  // namespace lifescope
