#include "engines/plane/referee.hpp"

#include <cmath>

#include "core/forest.hpp"

namespace lifescope {
namespace {

/// Two passes of the tiles, and the base case of HashLife. Both are at their worst on fewer generations.
constexpr double shortestRun = 16;

/// A loss that is small beside starting the program, or drawing a frame.
constexpr Seconds unnoticed{4e-3};

/// What a generation of one tile costs, until it has been measured.
constexpr Seconds usualPace{50e-9};
constexpr Seconds bestPace{15e-9};

}  // namespace

Seconds Referee::slice() const {
    return std::max(turn_ / 4, Seconds{1e-4});
}

Seconds Referee::allowance() const {
    return std::max({0.05 * (earlierTurns_ + turn_), roundTrip(), unnoticed});
}

void Referee::charge(Seconds cost) {
    turn_ += cost;
    unsettled_ += cost;
}

bool Referee::callsForChange(double done, double wanted, const CountTiles& countTiles) {
    pace_ = std::exchange(unsettled_, {}) / done;
    generationsInTurn_ += done;
    return inCharge_ == EngineKind::sparse ? judgeTiles(wanted, countTiles)
                                           : judgeHashLife(done, wanted, countTiles);
}

bool Referee::judgeTiles(double wanted, const CountTiles& countTiles) {
    tiles_ = countTiles().value_or(0);
    const Seconds toCome = wanted * pace_;
    // Short steps give HashLife nothing to leap over.
    if (generationsInTurn_ <= shortestRun || turn_ < 2 * roundTrip() || wanted < 4 * shortestRun ||
        toCome < 4 * roundTrip())
        return false;
    if (const Seconds rival = std::exchange(rivalPace_, {}); rival > Seconds{}) {
        // Its loss was reckoned by an old pace, and may have been no loss at all. Tiles start slowly, so it
        // must be clear.
        if (1.5 * rival < pace_) return true;
        loss_ *= std::max(1 - pace_ / rival, 0.25);
    }
    const Seconds stake = roundTrip() + loss_;
    return turn_ > earlierTurns_ / 2 && toCome > 4 * stake &&
           (turn_ > 5 * stake || toCome > 40 * stake || turn_ + earlierTurns_ < Seconds{2e-3});
}

bool Referee::reviewTiles(const CountTiles& countTiles) {
    nextReview_ = 1.25 * turn_;
    const std::optional<double> tiles = countTiles();
    contested_ = tiles.has_value();
    if (!tiles) return false;
    // Their pace worsens as a pattern grows.
    const Seconds grown = std::min(rivalPace_ * *tiles / std::max(tiles_, 1.0), *tiles * bestPace);
    rivalPace_ = rivalPace_ > Seconds{} ? std::max(rivalPace_, grown) : (*tiles + 1) * usualPace;
    tiles_ = *tiles;
    return true;
}

int Referee::longestLeap(const CountTiles& countTiles) {
    // A first leap must look at every tile, even those that are still, and should be long enough to repay
    // that.
    if (!longestLeap_)
        longestLeap_ = reviewTiles(countTiles)
                           ? std::ilogb(std::max(shortestRun, roundTrip() / rivalPace_ / 4))
                           : Forest::highestLevel;
    return *longestLeap_;
}

bool Referee::judgeHashLife(double done, double wanted, const CountTiles& countTiles) {
    // The odd generations at the start of a long run say nothing about it.
    if (done < shortestRun && wanted > shortestRun) return false;
    loss_ = std::max(loss_ + done * (pace_ - rivalPace_), Seconds{});
    // Far enough ahead, it need not be watched.
    if (!contested_ || 100 * pace_ < rivalPace_)
        longestLeap_ = Forest::highestLevel;
    else if (loss_ + 2 * done * (pace_ - rivalPace_) < allowance())
        longestLeap_ = std::max(std::ilogb(generationsInTurn_), longestLeap_.value_or(0));

    // The tiles' pace may have improved since, as it does when a soup dies down. What came as a tree is
    // seldom one.
    const double margin = earlierTurns_ > Seconds{} ? 4 : 2;
    const auto isInDoubt = [&] {
        return margin * pace_ > rivalPace_ &&
               turn_ > std::max({8 * roundTrip(), 4 * unnoticed, earlierTurns_ / 2});
    };
    if (turn_ < nextReview_ || !(loss_ > allowance() || isInDoubt()) || !reviewTiles(countTiles))
        return false;
    if (pace_ < rivalPace_) loss_ = {};
    return isInDoubt() || loss_ > allowance();
}

void Referee::change(Seconds cost) {
    if (inCharge_ == EngineKind::sparse) loss_ = {};
    inCharge_ = inCharge_ == EngineKind::sparse ? EngineKind::hashlife : EngineKind::sparse;
    rivalPace_ = std::exchange(pace_, {});
    earlierTurns_ += turn_ + cost;
    turn_ = unsettled_ = nextReview_ = {};
    generationsInTurn_ = 0;
    longestLeap_.reset();
}

}  // namespace lifescope
