#pragma once

#include <deque>
#include <optional>

#include "core/generation.hpp"

namespace lifescope {

/// Finds the period of a grid that has settled, from fingerprints taken whenever there is time.
///
/// Two equal fingerprints give a multiple of the period. It then asks to see the generations that lie a
/// divisor of that multiple further on, the smallest first, and the first that matches is the period.
class Settling {
public:
    static constexpr Generations longestPeriod{4096};

    void sample(const Generation& generation, std::uint64_t fingerprint);
    /// A generation that must be sampled, and not stepped over.
    [[nodiscard]] std::optional<Generation> appointment() const;
    [[nodiscard]] std::optional<Generations> period() const { return period_; }

private:
    struct Sample {
        Generation generation;
        std::uint64_t fingerprint = 0;
    };
    struct Inquiry {
        Sample from;
        BigInteger multiple;
        Generations divisor;
    };

    std::deque<Sample> samples_;
    std::optional<Inquiry> inquiry_;
    std::optional<Generations> period_;
};

}  // namespace lifescope
