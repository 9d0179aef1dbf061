#pragma once

#include "core/engine.hpp"
#include "core/throttle.hpp"
#include "simulation/revision.hpp"
#include "simulation/settling.hpp"

namespace lifescope {

/// How soon a figure is wanted that costs a pass over the grid.
enum class Urgency {
    /// As often as a small share of the time allows. It may be of an earlier generation.
    whenDue,
    now,
};

struct PopulationCount {
    Generation generation;
    Population population;
};

/// The figures on the status line. Unless they are urgent, a device is not waited for: they are taken in at a
/// later call.
class Statistics {
public:
    /// In order, since this world began.
    using Counts = std::vector<PopulationCount>;

    void examine(Engine& engine, const Revision& revision, Urgency urgency);

    [[nodiscard]] Population population() const { return counts_->empty() ? 0 : counts_->back().population; }
    [[nodiscard]] std::shared_ptr<const Counts> counts() const { return counts_; }
    [[nodiscard]] const Settling& settling() const { return settling_; }

private:
    void takeCount(Engine& engine, Engine::Patience patience);
    void takeFingerprint(Engine& engine, Engine::Patience patience);
    /// Until it has, the grid has not settled, and fingerprints would be wasted.
    [[nodiscard]] bool populationHasRecurred() const;

    Revision seen_;
    std::optional<std::uint64_t> countedRevision_;
    /// Whether the fingerprint that the engine was last asked for came after the last edit.
    bool fingerprintCounts_ = false;
    Throttle counting_{0.015};
    Throttle hashing_{0.01};
    std::shared_ptr<const Counts> counts_ = std::make_shared<Counts>();
    Settling settling_;
};

}  // namespace lifescope
