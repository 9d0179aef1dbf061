#include "simulation/player.hpp"

#include <cmath>

namespace lifescope {

void Player::follow(const Pace& pace) {
    if (!pace_.running || phaseEdits_ != world_.revision().edits) phase_ = world_.generation();
    if (phaseEdits_ != world_.revision().edits || pace.speed != pace_.speed) stride_ = shortestStride;
    if (phaseEdits_ != world_.revision().edits && pace.speed == Speed::flatOut()) owed_ = 0;
    phaseEdits_ = world_.revision().edits;
    if (std::exchange(pace_, pace) == pace) return;
    owed_ = 0;
    stoodFor_ = {};
}

void Player::tick(Seconds elapsed) {
    if (!pace_.running) return;
    const Speed& speed = pace_.speed;
    stoodFor_ += elapsed;
    if (std::exchange(seen_, world_.generation()) != world_.generation()) {
        if (speed.unit == Speed::Unit::unlimited) adjustStride(elapsed);
        stoodFor_ = {};
    }
    if (speed.unit == Speed::Unit::perSecond) {
        double whole = 0;
        fraction_ = std::modf(fraction_ + std::min(elapsed.count(), 1.0) * speed.count.toDouble(), &whole);
        owed_ = std::max(owed_, BigInteger::of(whole));
    } else if (owed_ == 0 || speed.unit == Speed::Unit::unlimited) {
        owed_ = speed.unit == Speed::Unit::unlimited ? stride_ : speed.count;
    }
}

// An engine that goes generation by generation ends up with more than a frame can hold, and is never idle.
// One that leaps shows nothing until it lands, and ends up with about the longest leap that keeps the picture
// moving.
void Player::adjustStride(Seconds elapsed) {
    // Past what plain stepping can reach, it gathers speed slowly enough to be watched.
    constexpr int quicklyReached = 1 << 12;
    constexpr Seconds betweenDoublings{0.1};
    constexpr Seconds prompt{0.05};
    constexpr Seconds late{0.5};
    sinceDoubling_ += stoodFor_;
    if (stoodFor_ > late + elapsed && stride_ > shortestStride) {
        stride_ = stride_ >> 1;
    } else if (owed_ == 0 && stoodFor_ <= prompt + elapsed && stride_.bitWidth() <= Speed::mostDoublings &&
               (stride_ < quicklyReached || sinceDoubling_ >= betweenDoublings)) {
        stride_ = stride_ << 1;
        sinceDoubling_ = {};
    }
}

std::optional<Activity> Player::longStep() const {
    const BigInteger done = stoodFor_ > Seconds{1} && owed_ != 0 ? world_.underWay() : 0;
    if (done == 0) return std::nullopt;
    return Activity{"Stepping", shareOf(done, owed_)};
}

bool Player::offPhaseAt(const Generation& generation) const {
    return pace_.running && world_.rule().flashes() && phaseEdits_ == world_.revision().edits &&
           (generation - phase_).odd();
}

void Player::play(Seconds budget, const Progress& progress) {
    while (owes() && budget > Seconds{}) {
        Generation goal = world_.generation() + owed_;
        if (offPhaseAt(goal)) goal = goal + 1;
        const Advance result = world_.advance(world_.generation().until(goal), budget, progress);
        budget -= result.cost;
        owed_ = owed_ - std::min(result.done, owed_);
        // A device leaves some of a budget unspent.
        if (world_.generation() != goal && !result.stoppedEarly) break;
    }
}

}  // namespace lifescope
