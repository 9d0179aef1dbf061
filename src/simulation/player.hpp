#pragma once

#include "simulation/live_world.hpp"
#include "simulation/speed.hpp"

namespace lifescope {

/// Turns a pace and the passing of frames into generations owed, and steps them.
class Player {
public:
    explicit Player(LiveWorld& world) : world_(world) {}

    /// Call before anything else, whenever the pace or the world may have changed.
    void follow(const Pace& pace);
    /// Begins a frame. A machine that cannot keep up falls behind; it does not run up a debt.
    void tick(Seconds elapsed);
    void play(Seconds budget, const Progress& progress);

    [[nodiscard]] bool owes() const { return owed_ != 0 || offPhase(); }
    /// If the generation has stood still for a while, and the engine can say how far it has got.
    [[nodiscard]] std::optional<Activity> longStep() const;
    /// Under a rule that turns empty space on and off with every generation, only one phase is played to and
    /// shown, so that the screen does not flash. This says that the world is in the other.
    [[nodiscard]] bool offPhase() const { return offPhaseAt(world_.generation()); }

private:
    [[nodiscard]] bool offPhaseAt(const Generation& generation) const;
    void adjustStride(Seconds elapsed);

    static constexpr int shortestStride = 16;

    LiveWorld& world_;
    Pace pace_;
    BigInteger owed_;
    /// What a frame owes when playing flat out.
    BigInteger stride_ = shortestStride;
    Seconds sinceDoubling_{};
    /// The generation at the last tick, and for how long it had been that.
    Generation seen_;
    Seconds stoodFor_{};
    double fraction_ = 0;
    /// A generation of the phase that is shown, and the Revision::edits since which it has been.
    Generation phase_;
    std::uint64_t phaseEdits_ = 0;
};

}  // namespace lifescope
