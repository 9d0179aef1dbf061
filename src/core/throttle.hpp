#pragma once

#include "core/units.hpp"

namespace lifescope {

/// Holds some recurring work to a share of the time, by spacing it out according to what it costs.
class Throttle {
public:
    explicit Throttle(double share) : share_(share) {}

    [[nodiscard]] bool due() const { return rested_.elapsed() >= rest_; }

    void spend(auto work) {
        const Stopwatch watch;
        work();
        charge(watch.elapsed());
    }

    /// For work that was timed elsewhere.
    void charge(Seconds cost) {
        rest_ = cost / share_;
        rested_ = {};
    }

private:
    double share_;
    Seconds rest_{};
    Stopwatch rested_;
};

}  // namespace lifescope
