#include "engines/plane/referee.hpp"

#include <cmath>

#include "core/forest.hpp"

namespace lifescope {
namespace {

/// For a tile of soup, until it has been measured.
constexpr Seconds guessedPacePerTile{15e-9};

/// To take the cells there, learn the pace, and bring them back.
Seconds roundTrip(double tiles) {
    return Seconds{1e-4 + 2e-6 * tiles};
}

}  // namespace

Seconds Referee::slice() const {
    return std::max(turn_ / 4, Seconds{1e-4});
}

void Referee::charge(Seconds cost) {
    total_ += cost;
    turn_ += cost;
    unsettled_ += cost;
}

Seconds Referee::allowance(Seconds tilesPace, double wanted) const {
    // Less of what is to come, since a soup gets cheaper as it goes. Nobody notices a millisecond.
    return Seconds{1e-3} + 0.08 * total_ + 0.03 * wanted * tilesPace - losses_;
}

bool Referee::callsForChange(double done, double wanted, const CountTiles& countTiles) {
    pace_ = std::exchange(unsettled_, {}) / done;
    const bool change = inCharge_ == EngineKind::sparse ? judgeTiles(wanted, countTiles)
                                                        : judgeHashLife(done, wanted, countTiles);
    generationsInTurn_ += done;
    return change;
}

bool Referee::reviewTiles(const CountTiles& countTiles) {
    nextReview_ = 1.25 * turn_;
    const std::optional<double> tiles = countTiles();
    contested_ = tiles.has_value();
    if (!tiles) return false;
    // Their pace worsens as a pattern grows.
    const Seconds guess = (*tiles + 1) * guessedPacePerTile;
    rivalPace_ = rivalPace_ > Seconds{}
                     ? std::max(rivalPace_, std::min(rivalPace_ * *tiles / std::max(tiles_, 1.0), guess))
                     : guess;
    tiles_ = *tiles;
    return true;
}

int Referee::longestLeap(const CountTiles& countTiles) {
    if (!longestLeap_) longestLeap_ = reviewTiles(countTiles) ? warmUpExponent : Forest::highestLevel;
    return *longestLeap_;
}

bool Referee::judgeTiles(double wanted, const CountTiles& countTiles) {
    tiles_ = countTiles().value_or(0);
    if (generationsInTurn_ < warmUp) return false;
    if (const Seconds rival = std::exchange(rivalPace_, {}); rival > Seconds{} && rival < pace_) {
        // The turn was ended by mistake.
        losses_ -= std::exchange(loss_, {});
        return wanted > 0;
    }
    // Short steps give HashLife nothing to leap over. Each turn is longer than the last, in case it needs
    // that to learn.
    return wanted >= 4 * warmUp && wanted * pace_ > Seconds{2e-4} + roundTrip(tiles_) &&
           allowance(pace_, wanted) > std::max(roundTrip(tiles_), loss_ / 2);
}

bool Referee::judgeHashLife(double done, double wanted, const CountTiles& countTiles) {
    loss_ = std::max(loss_ + done * (pace_ - rivalPace_), Seconds{});
    const auto isOverdrawn = [&] { return loss_ > allowance(rivalPace_, wanted); };
    // Far enough ahead, it need not be watched.
    const bool mayGrow = pace_ < rivalPace_ || 4 * done * pace_ < allowance(rivalPace_, wanted) - loss_;
    longestLeap_ = !contested_ || 100 * pace_ < rivalPace_
                       ? Forest::highestLevel
                       : std::max(warmUpExponent, std::ilogb(mayGrow ? generationsInTurn_ + done : done));

    // The tiles' pace may have improved since, as it does when a soup dies down.
    const auto isInDoubt = [&] { return 8 * pace_ > rivalPace_ && turn_ > 16 * roundTrip(tiles_); };
    if (turn_ < nextReview_ || !(isOverdrawn() || isInDoubt())) return false;
    if (!reviewTiles(countTiles)) return false;
    if (pace_ < rivalPace_) loss_ = {};
    return isInDoubt() ||
           (isOverdrawn() && loss_ + std::max(wanted * (pace_ - rivalPace_), Seconds{}) > roundTrip(tiles_));
}

void Referee::change(Seconds cost) {
    total_ += cost;
    losses_ += cost;
    if (inCharge_ == EngineKind::hashlife)
        losses_ += loss_;
    else
        loss_ = {};
    inCharge_ = inCharge_ == EngineKind::sparse ? EngineKind::hashlife : EngineKind::sparse;
    rivalPace_ = std::exchange(pace_, {});
    turn_ = unsettled_ = nextReview_ = {};
    generationsInTurn_ = 0;
    longestLeap_.reset();
}

}  // namespace lifescope
