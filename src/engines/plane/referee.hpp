#pragma once

#include <functional>

#include "core/engine.hpp"

namespace lifescope {

/// Decides, from the time that they take, whether tiles or HashLife should have the plane.
///
/// Tiles have a steady pace. HashLife is about half as fast on chaos, and faster without limit once it has
/// learnt a regular pattern; and only trying tells which. So it gets turns, which last until it has lost
/// against the tiles' pace more than it is allowed. The allowance is a small share of the time so far, and of
/// the time that tiles would still need. A turn that goes well does not end.
class Referee {
public:
    /// The 64x64 squares that have cells; or nothing, if tiles stand no chance with them. It takes a while.
    using CountTiles = std::function<std::optional<double>()>;

    explicit Referee(EngineKind first = EngineKind::sparse) : inCharge_(first) {}

    [[nodiscard]] EngineKind inCharge() const { return inCharge_; }
    /// How long the engine may work before the next ruling.
    [[nodiscard]] Seconds slice() const;
    /// The exponent of the longest leap that HashLife should begin.
    [[nodiscard]] int longestLeap(const CountTiles& countTiles);
    /// Whether HashLife is behind the tiles' pace.
    [[nodiscard]] bool isLosing() const {
        return inCharge_ == EngineKind::hashlife && pace_ > rivalPace_ && contested_;
    }

    /// Counts time towards the generations that are to come.
    void charge(Seconds cost);
    /// Call when some have been completed, with those that are still wanted.
    [[nodiscard]] bool callsForChange(double done, double wanted, const CountTiles& countTiles);
    /// Says that the other engine has been given the cells.
    void change(Seconds cost);

private:
    /// Two passes of the tiles, and the base case of HashLife. Both are at their worst on fewer generations.
    static constexpr int warmUpExponent = 4;
    static constexpr double warmUp = 1 << warmUpExponent;

    [[nodiscard]] Seconds allowance(Seconds tilesPace, double wanted) const;
    /// Returns whether they stand a chance.
    bool reviewTiles(const CountTiles& countTiles);
    bool judgeTiles(double wanted, const CountTiles& countTiles);
    bool judgeHashLife(double done, double wanted, const CountTiles& countTiles);

    EngineKind inCharge_;
    Seconds total_{};
    Seconds unsettled_{};
    /// What a generation has lately cost the engine in charge, and the other. 0 is unknown.
    Seconds pace_{};
    Seconds rivalPace_{};
    /// How many there were when the tiles' pace was known.
    double tiles_ = 0;

    Seconds turn_{};
    double generationsInTurn_ = 0;
    Seconds nextReview_{};
    bool contested_ = true;
    std::optional<int> longestLeap_;
    /// In this turn or the last, and in all that are over.
    Seconds loss_{};
    Seconds losses_{};
};

}  // namespace lifescope
