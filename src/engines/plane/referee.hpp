#pragma once

#include <functional>

#include "core/engine.hpp"

namespace lifescope {

/// Decides, from the time that they take, whether tiles or HashLife should have the plane.
///
/// Tiles have a steady pace. HashLife is several times slower on chaos, and faster without limit once a
/// pattern is regular; and only trying tells which. So HashLife gets a turn whenever the time so far has
/// grown by half, and loses it on falling behind the tiles' pace by a small share of that time. A turn that
/// goes well goes on.
class Referee {
public:
    /// The 64x64 squares that have cells; or nothing, if tiles stand no chance with them. It takes a while.
    using CountTiles = std::function<std::optional<double>()>;

    explicit Referee(EngineKind first = EngineKind::sparse) : inCharge_(first) {}

    [[nodiscard]] EngineKind inCharge() const { return inCharge_; }
    /// How long the tiles may work before the next ruling.
    [[nodiscard]] Seconds slice() const;
    /// The exponent of the longest leap that HashLife should begin.
    [[nodiscard]] int longestLeap(const CountTiles& countTiles);
    /// Whether HashLife is behind the tiles' pace.
    [[nodiscard]] bool isLosing() const {
        return inCharge_ == EngineKind::hashlife && contested_ && pace_ > rivalPace_;
    }

    /// Counts time towards the generations that are to come.
    void charge(Seconds cost);
    /// Call when some have been completed, with those that are still wanted.
    [[nodiscard]] bool callsForChange(double done, double wanted, const CountTiles& countTiles);
    /// Says that the other engine has been given the cells.
    void change(Seconds cost);

private:
    /// To take the cells to the other engine and back.
    [[nodiscard]] Seconds roundTrip() const { return Seconds{1e-4 + 2e-6 * tiles_}; }
    [[nodiscard]] Seconds allowance() const;
    /// Returns whether they stand a chance.
    bool reviewTiles(const CountTiles& countTiles);
    bool judgeTiles(double wanted, const CountTiles& countTiles);
    bool judgeHashLife(double done, double wanted, const CountTiles& countTiles);

    EngineKind inCharge_;
    /// What a generation has lately cost the engine in charge, and the other. 0 is unknown.
    Seconds pace_{};
    Seconds rivalPace_{};
    /// How many there were when the tiles' pace was known.
    double tiles_ = 0;

    Seconds earlierTurns_{};
    Seconds turn_{};
    /// The part of that which has yet to bring any generations.
    Seconds unsettled_{};
    double generationsInTurn_ = 0;

    // These are for HashLife's turn, or its last.
    bool contested_ = true;
    std::optional<int> longestLeap_;
    Seconds nextReview_{};
    Seconds loss_{};
};

}  // namespace lifescope
