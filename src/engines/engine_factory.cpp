#include "engines/engine_factory.hpp"

#include "core/refusal.hpp"
#include "engines/gpu/gpu_engine.hpp"
#include "engines/gpu/kernel_lineup.hpp"
#include "engines/gpu/kernel_race.hpp"
#include "gl/background.hpp"

namespace lifescope {

/// In texels.
constexpr Size starterTrial{4, 32};

EngineFactory::EngineFactory(EngineSettings settings, std::shared_ptr<gl::Context> context)
    : settings_(std::move(settings)), context_(std::move(context)) {}

EngineFactory::~EngineFactory() = default;

const std::shared_ptr<gl::Context>& EngineFactory::context() {
    if (!context_) context_ = gl::Context::headless();
    if (gl::lost()) {
        if (letGo_) letGo_();
        background_.reset();
        context_->renew();
    }
    return context_;
}

bool EngineFactory::suits(EngineKind kind, const Grid& grid, const Rule& rule) const {
    return specOf(kind).whyNot(grid, rule).empty();
}

bool EngineFactory::prefersGpu(const Grid& grid, const Rule& rule) {
    // The processor steps so few cells in less time than it takes to hand a GPU a command.
    constexpr Coordinate mostCellsForCpu = Coordinate{1} << 20;
    return suits(EngineKind::fragment, grid, rule) && grid.size.area() > mostCellsForCpu &&
           !context()->device().software() && hasRegistersFor(context_->device(), rule);
}

gl::Background& EngineFactory::background() {
    if (!background_) background_ = std::make_unique<gl::Background>(*context_);
    return *background_;
}

std::future<void> EngineFactory::prepare(EngineKind kind, const Grid& grid, const Rule& rule) try {
    const bool named = kind == EngineKind::fragment || kind == EngineKind::compute;
    if (named ? !suits(kind, grid, rule) : kind != EngineKind::automatic || !prefersGpu(grid, rule))
        return {};
    context();
    const auto task = std::make_shared<std::packaged_task<void(const std::shared_ptr<gl::Context>&)>>(
        [=](const std::shared_ptr<gl::Context>& sibling) {
            warmUp(KernelLineup(kind, sibling->device(), grid, rule).starter, sibling,
                   trialGridFor(grid, rule, starterTrial), rule);
        });
    std::future<void> done = task->get_future();
    background().add(
        [task](const std::shared_ptr<gl::Context>& sibling, const std::stop_token&) { (*task)(sibling); });
    return done;
} catch (const Refusal&) {
    // make() will meet the same trouble, and knows what to do about it.
    return {};
}

std::unique_ptr<Engine> EngineFactory::make(EngineKind kind, const Grid& grid, const Rule& rule) {
    requireRunnable(rule, grid);
    const EngineSpec& spec = specOf(kind);
    if (const std::string_view reason = spec.whyNot(grid, rule); !reason.empty())
        throw Refusal("the {} engine {}", spec.name, reason);
    return spec.make(*this, grid, rule);
}

std::unique_ptr<Engine> EngineFactory::makeOnGpu(EngineKind kind, const Grid& grid, const Rule& rule) {
    const gl::Device& device = context()->device();
    // Once may be another program's doing. If it goes on, the kernels may be what brings it about.
    constexpr int mostResets = 2;
    if (gl::resetCount() > mostResets)
        throw Refusal("{} has been reset {} times", device.renderer, gl::resetCount());

    return std::make_unique<GpuEngine>(
        grid, rule, context_,
        KernelSource{compiledAndChecked(KernelLineup(kind, device, grid, rule).starter, context_,
                                        trialGridFor(grid, rule, starterTrial), rule),
                     std::bind_front(&EngineFactory::startRace, this, kind, grid, rule)});
}

std::shared_ptr<KernelRace> EngineFactory::startRace(EngineKind kind, const Grid& grid, const Rule& rule) {
    auto race =
        std::make_shared<KernelRace>(KernelLineup(kind, context_->device(), grid, rule).contenders, grid,
                                     rule, RaceWinners(settings_.winnersFile ? settings_.winnersFile() : ""));
    background().add([race](const std::shared_ptr<gl::Context>& context, const std::stop_token& stop) {
        race->run(context, [&] { return stop.stop_requested() || race.use_count() == 1; });
    });
    return race;
}

}  // namespace lifescope
