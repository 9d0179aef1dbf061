#include "engines/gpu/kernel_race.hpp"

#include <bit>

#include "core/refusal.hpp"
#include "engines/gpu/gpu_engine.hpp"

namespace lifescope {

// Grids within a factor of two of each other share a track, and so a winner. The largest fills any card
// several times over, and takes 128 MiB.
Grid KernelRace::track() const {
    const auto side = [](Coordinate cells, Coordinate most) {
        return static_cast<Coordinate>(std::bit_floor(static_cast<std::uint64_t>(std::min(cells, most))));
    };
    const Coordinate widest = Coordinate{256} * TextureLayout(grid_, rule_).cellsPerTexel;
    return {grid_.hasDeadEdges() ? Topology::bounded : Topology::torus,
            {side(grid_.size.width, widest), side(grid_.size.height, 16384)}};
}

void KernelRace::run(const std::shared_ptr<gl::Context>& context, const std::function<bool()>& abandoned) {
    const gl::Device& device = context->device();
    std::string race = fmt::format(
        "{}; {}; {}x{}; {}", device.renderer, device.driver, track().size.width, track().size.height,
        rule_.isConway()
            ? "Life"
            : fmt::format("{} digits{}", rule_.digits(), rule_.isTotalistic() ? "" : ", non-totalistic"));
    for (const KernelRecipe& contender : contenders_) race += "; " + contender.name;

    const auto known = std::ranges::find(contenders_, winners_.of(race), &KernelRecipe::name);
    if (known == contenders_.end() || runAmong({*known}, context, abandoned).empty()) {
        if (known != contenders_.end()) contenders_.erase(known);
        const std::string winner = runAmong(contenders_, context, abandoned);
        if (!winner.empty() && contenders_.size() > 1) winners_.record(race, winner);
    }
    const std::lock_guard lock(mutex_);
    standing_.over = true;
}

std::string KernelRace::runAmong(const std::vector<KernelRecipe>& field,
                                 const std::shared_ptr<gl::Context>& context,
                                 const std::function<bool()>& abandoned) {
    // More than two of the largest workgroups each way.
    const Grid trial = trialGridFor(grid_, rule_, {64, 128});
    std::string winner;
    double bestRate = -1;
    for (const KernelRecipe& recipe : field) {
        if (abandoned()) return "";
        try {
            const auto kernel = compiledAndChecked(recipe, context, trial, rule_, Sleepers::skipped);
            // If there is no room for the track, the likeliest that is right will do.
            const bool timed = field.size() > 1 && GpuEngine::fits(track(), rule_, context->device());
            const double rate = timed ? rateOf(kernel, context, track(), rule_) : 0;
            if (rate <= bestRate) continue;
            bestRate = rate;
            winner = recipe.name;
            const std::lock_guard lock(mutex_);
            standing_.leader = recipe;
            if (!timed) return field.size() == 1 ? winner : "";
        } catch (const DeviceLost&) {
            return "";
        } catch (const std::exception& failure) {
            const std::lock_guard lock(mutex_);
            standing_.faults.emplace_back(failure.what());
        }
    }
    return winner;
}

KernelRace::Standing KernelRace::standing() {
    const std::lock_guard lock(mutex_);
    return {std::exchange(standing_.leader, {}), std::exchange(standing_.faults, {}), standing_.over};
}

}  // namespace lifescope
