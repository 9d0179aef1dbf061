#pragma once

#include "core/engine.hpp"
#include "core/throttle.hpp"
#include "simulation/revision.hpp"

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

private:
    void takeCount(Engine& engine, Engine::Patience patience);

    Revision seen_;
    std::optional<std::uint64_t> countedRevision_;
    Throttle counting_{0.015};
    std::shared_ptr<const Counts> counts_ = std::make_shared<Counts>();
};

}  // namespace lifescope
