#include "simulation/player.hpp"

#include <cmath>

namespace lifescope {

void Player::follow(const Pace& pace) {
    if (!pace_.running || phaseEdits_ != world_.revision().edits) phase_ = world_.generation();
    phaseEdits_ = world_.revision().edits;
    if (std::exchange(pace_, pace) != pace) owed_ = {};
}

void Player::tick(Seconds elapsed) {
    if (!pace_.running) return;
    const Speed& speed = pace_.speed;
    if (speed.unit == Speed::Unit::perSecond) {
        double whole = 0;
        fraction_ = std::modf(
            fraction_ + std::min(elapsed.count(), 1.0) * static_cast<double>(speed.count.count), &whole);
        owed_ = std::max(owed_, Generations{static_cast<std::uint64_t>(whole)});
    } else if (owed_.count == 0 || speed.unit == Speed::Unit::unlimited) {
        owed_ = speed.count;
    }
}

bool Player::offPhaseAt(const Generation& generation) const {
    return pace_.running && world_.rule().flashes() && phaseEdits_ == world_.revision().edits &&
           (generation - phase_).odd();
}

void Player::play(Seconds budget, const Progress& progress) {
    while (owes() && budget > Seconds{}) {
        Generation goal = world_.generation() + owed_;
        if (offPhaseAt(goal)) goal = goal + Generations{1};
        const auto appointment = statistics_.settling().appointment();
        if (appointment && *appointment > world_.generation()) goal = std::min(goal, *appointment);

        const auto [done, cost] = world_.advance(world_.generation().until(goal), budget, progress);
        budget -= cost;
        owed_ -= std::min(done, owed_);
        if (world_.generation() != goal) break;
        if (appointment && *appointment == goal)
            world_.use(progress, [&](Engine& engine) {
                statistics_.examine(engine, world_.revision(), Urgency::whenDue);
            });
    }
}

}  // namespace lifescope
