#include "engines/engine_factory.hpp"

#include "core/reference_engine.hpp"
#include "core/refusal.hpp"
#include "engines/cpu/cpu_engine.hpp"
#include "engines/gpu/gpu_engine.hpp"
#include "engines/gpu/kernel_lineup.hpp"
#include "engines/gpu/kernel_race.hpp"
#include "engines/sparse/sparse_engine.hpp"
#include "gl/background.hpp"

namespace lifescope {

EngineFactory::EngineFactory(EngineSettings settings, std::shared_ptr<gl::Context> context)
    : settings_(std::move(settings)), context_(std::move(context)), headless_(!context_) {}

EngineFactory::~EngineFactory() = default;

const std::shared_ptr<gl::Context>& EngineFactory::context() {
    if (!context_) context_ = gl::Context::headless();
    if (headless_ && gl::lost()) renewContext();
    return context_;
}

void EngineFactory::renewContext() {
    background_.reset();
    context_->renew();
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
    bool hasGpu = false;
    try {
        hasGpu = grid.size.area() > mostCellsForCpu && !context()->device().software();
        if (hasGpu) return makeOnGpu(EngineKind::automatic, grid, rule);
    } catch (const Refusal& refusal) {
        auto engine = make(EngineKind::cpu, grid, rule);
        if (hasGpu) engine->warn(fmt::format("using the cpu engine: {}", refusal.what()));
        return engine;
    }
    return make(EngineKind::cpu, grid, rule);
}

std::unique_ptr<Engine> EngineFactory::makeOnGpu(EngineKind kind, const Grid& grid, const Rule& rule) {
    const gl::Device& device = context()->device();
    // Once may be another program's doing. If it goes on, the kernels may be what brings it about.
    constexpr int mostResets = 2;
    if (gl::resetCount() > mostResets)
        throw Refusal("{} has been reset {} times", device.renderer, gl::resetCount());

    const auto starter = [this, kind, grid](const Rule& wanted) {
        const Grid trial = trialGridFor(grid, {4, 32});
        return compiledAndChecked(KernelLineup(kind, context_->device(), grid, wanted).starter, context_,
                                  trial, wanted);
    };
    return std::make_unique<GpuEngine>(
        grid, rule, context_,
        KernelSource{starter, std::bind_front(&EngineFactory::startRace, this, kind, grid)});
}

std::shared_ptr<KernelRace> EngineFactory::startRace(EngineKind kind, const Grid& grid, const Rule& rule) {
    auto race =
        std::make_shared<KernelRace>(KernelLineup(kind, context_->device(), grid, rule).contenders, grid,
                                     rule, RaceWinners(settings_.winnersFile ? settings_.winnersFile() : ""));
    if (!background_) background_ = std::make_unique<gl::Background>(*context_);
    background_->add([race](const std::shared_ptr<gl::Context>& context, const std::stop_token& stop) {
        race->run(context, [&] { return stop.stop_requested() || race.use_count() == 1; });
    });
    return race;
}

}  // namespace lifescope
