#include "engines/gpu/kernel_trials.hpp"

#include <bit>

#include "core/refusal.hpp"
#include "engines/cpu/cpu_engine.hpp"
#include "engines/gpu/gpu_engine.hpp"

namespace lifescope {

Grid trialGridFor(const Grid& grid, const Rule& rule, Size texels) {
    const Coordinate gap = 3 + (grid.glued() ? 2 * Coordinate{TextureLayout::longestGapLife.count} : 0);
    const auto side = [&](Coordinate cells, Coordinate stored, Coordinate unit, Coordinate wanted) {
        if (!std::has_single_bit(static_cast<std::uint64_t>(stored))) ++wanted;
        return wanted * unit - (stored * unit == cells ? 0 : gap);
    };
    const TextureLayout layout(grid, rule);
    return {grid.hasDeadEdges() ? Topology::bounded : Topology::torus,
            {side(grid.size.width, layout.texels.width / layout.texelsPerBlock(), cellsPerBlock,
                  std::max<Coordinate>(texels.width / layout.texelsPerBlock(), 4)),
             side(grid.size.height, layout.texels.height, TextureLayout::layers, texels.height)}};
}

std::shared_ptr<const Kernel> compiledAndChecked(const KernelRecipe& recipe,
                                                 const std::shared_ptr<gl::Context>& context,
                                                 const Grid& trial, const Rule& rule, Sleepers sleepers) {
    auto kernel = recipe.compile(trial.topology, rule);
    GpuEngine engine(trial, rule, context, {kernel});
    CpuEngine judge(trial, rule, ThreadCount{1});
    const auto check = [&](Generations count) {
        engine.step(count);
        judge.step(count);
        if (engine.readAll() != judge.readAll() || engine.population() != judge.population())
            throw Refusal("{} gives wrong cells with the kernel \"{}\"", context->device().renderer,
                          recipe.name);
    };
    engine.seed({}, trial.size);
    judge.seed({}, trial.size);
    // Under some rules all is dead after a few generations. The second step has deep passes and a shallow
    // one.
    check({1});
    check({37});
    if (sleepers == Sleepers::stepped || !SleepMap::suits(rule)) return kernel;

    // A small fire, with all asleep around it.
    for (Engine* each : std::array<Engine*, 2>{&engine, &judge}) {
        each->clear();
        each->paint(Soup{}.fill(Rect::centred({16, 16})), Ink::live);
    }
    check({4 * SleepMap::surveyLife.count});
    return kernel;
}

void warmUp(const KernelRecipe& recipe, const std::shared_ptr<gl::Context>& context, const Grid& trial,
            const Rule& rule) {
    GpuEngine engine(trial, rule, context, {compiledAndChecked(recipe, context, trial, rule)});
    DensityImage image({1, 1});
    for (const Scale scale : {Scale{0}, Scale{3}})
        engine.reduce({scale, Rect::at({}, image.size()), {}}, image);
}

double rateOf(const std::shared_ptr<const Kernel>& kernel, const std::shared_ptr<gl::Context>& context,
              const Grid& track, const Rule& rule) {
    // Half of them go on growing the slices to their length. The best lap is one that the window's frames did
    // not interrupt.
    constexpr int laps = 20;
    constexpr Seconds lap{0.002};
    GpuEngine engine(track, rule, context, {kernel});
    engine.keepAwake();
    engine.seed({}, track.size);
    double best = 0;
    for (int turn = 0; turn < laps; ++turn) {
        engine.advance(UINT64_MAX, lap);
        engine.finish();
        if (turn >= laps / 2) best = std::max(best, engine.rate());
    }
    return best;
}

}  // namespace lifescope
