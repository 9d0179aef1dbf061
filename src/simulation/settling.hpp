#pragma once

#include <deque>
#include <optional>

#include "core/engine.hpp"
#include "core/throttle.hpp"

namespace lifescope {

/// Steps an engine, and watches for its finite grid to repeat. From then on whole cycles are skipped. It is
/// good until the cells are changed in any other way.
///
/// It takes fingerprints whenever there is time. Two that are equal suggest a multiple of the period. It then
/// stops at the generations that lie a divisor of that multiple further on, the smallest first and the
/// multiple itself last. The first that matches is the cycle, so nothing rests on a single match.
class Settling {
public:
    static constexpr Generations longestPeriod{4096};

    /// As Engine::advance(), but it may stop short with time to spare.
    Advance advance(Engine& engine, const BigInteger& wanted, Seconds budget);
    /// Unless it is longer than that.
    [[nodiscard]] std::optional<Generations> period() const;
    /// The period, or a multiple of it.
    [[nodiscard]] const std::optional<BigInteger>& cycle() const { return cycle_; }

    void sample(const Generation& generation, std::uint64_t fingerprint);
    /// A generation that must be sampled, and not stepped over.
    [[nodiscard]] std::optional<Generation> appointment() const;

private:
    struct Sample {
        Generation generation;
        std::uint64_t fingerprint = 0;
    };
    struct Inquiry {
        Sample from;
        BigInteger multiple;
        BigInteger divisor;
    };

    void examine(Engine& engine);

    std::optional<Throttle> hashing_;
    bool asked_ = false;
    std::deque<Sample> samples_;
    std::optional<Inquiry> inquiry_;
    std::optional<BigInteger> cycle_;
};

}  // namespace lifescope
