#include "engines/engine_factory.hpp"

#include "core/refusal.hpp"
#include "engines/gpu/gpu_engine.hpp"
#include "engines/gpu/kernel_lineup.hpp"
#include "engines/gpu/kernel_race.hpp"
#include "gl/background.hpp"

namespace lifescope {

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
