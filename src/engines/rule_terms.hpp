#pragma once

#include <cstdint>

#include "core/rule.hpp"

namespace lifescope {

constexpr int ruleTermCount = 20;

/// A rule as a polynomial over GF(2), for anyRule() in shaders/circuit.glsl. Its variables are, from the
/// lowest: the ones digit of the 3x3 total, whether the cell is alive, and the twos, fours and eights
/// digits. Term i is the product of the variables that i's binary digits pick.
struct RuleTerms {
    std::uint32_t bits = 0;
    /// It has a circuit of its own, which needs no terms.
    bool isConway;

    constexpr explicit RuleTerms(const Rule& rule) : isConway(rule.isConway()) {
        for (int input = 0; input < ruleTermCount; ++input) {
            const int alive = input >> 1 & 1;
            const int total = (input & 1) + 2 * (input >> 2);
            // No live cell has a total of 0, nor a dead one of 9, so those two terms are never needed.
            if (total < alive || total - alive > Counts::most) continue;
            // Every other term that is 1 for this input has a smaller index, so it is already settled.
            bool value = rule.next(alive == 1, total - alive);
            for (int other = 0; other < input; ++other)
                if ((other & input) == other && has(other)) value = !value;
            if (value) bits |= 1U << input;
        }
    }

    [[nodiscard]] constexpr bool has(int term) const { return (bits >> term & 1) != 0; }
};

}  // namespace lifescope
