#include "engines/gpu/kernel_trials.hpp"

#include <bit>

#include "core/refusal.hpp"
#include "engines/cpu/cpu_engine.hpp"
#include "engines/gpu/gpu_engine.hpp"

namespace lifescope {

Grid trialGridFor(const Grid& grid, Size texels) {
    const Coordinate gap = 3 + (grid.wraps() ? 2 * Coordinate{TextureLayout::gapLife.count} : 0);
    const auto side = [&](Coordinate cells, Coordinate stored, Coordinate cellsPerTexel, Coordinate wanted) {
        if (!std::has_single_bit(static_cast<std::uint64_t>(stored))) ++wanted;
        return wanted * cellsPerTexel - (stored * cellsPerTexel == cells ? 0 : gap);
    };
    const Size stored = TextureLayout(grid).texels;
    return {grid.topology,
            {side(grid.size.width, stored.width, cellsPerBlock, texels.width),
             side(grid.size.height, stored.height, TextureLayout::layers, texels.height)}};
}

std::shared_ptr<const Kernel> compiledAndChecked(const KernelRecipe& recipe,
                                                 const std::shared_ptr<gl::Context>& context,
                                                 const Grid& trial, const Rule& rule) {
    auto kernel = recipe.compile(trial.topology, rule);
    GpuEngine engine(trial, rule, context, onlyKernel(kernel));
    CpuEngine judge(trial, rule, ThreadCount{1});
    engine.seed({}, trial.size);
    judge.seed({}, trial.size);
    // Under some rules all is dead after a few generations. The second step has deep passes and a shallow
    // one.
    for (const Generations count : {Generations{1}, Generations{37}}) {
        engine.step(count);
        judge.step(count);
        if (engine.readAll() != judge.readAll() || engine.population() != judge.population())
            throw Refusal("{} gives wrong cells with the kernel \"{}\"", context->device().renderer,
                          recipe.name);
    }
    return kernel;
}

double rateOf(const std::shared_ptr<const Kernel>& kernel, const std::shared_ptr<gl::Context>& context,
              const Grid& track, const Rule& rule) {
    // Half of them go on growing the slices to their length. The best lap is one that the window's frames did
    // not interrupt.
    constexpr int laps = 20;
    constexpr Seconds lap{0.002};
    GpuEngine engine(track, rule, context, onlyKernel(kernel));
    engine.seed({}, track.size);
    double best = 0;
    for (int turn = 0; turn < laps; ++turn) {
        engine.advance(Generations::most(), lap);
        engine.finish();
        if (turn >= laps / 2) best = std::max(best, engine.rate());
    }
    return best;
}

}  // namespace lifescope
