#pragma once

#include <cstdint>

#include "core/rule.hpp"

namespace lifescope {

constexpr int ruleTermCount = 20;

/// The rule as a polynomial over GF(2), for anyRule() in shaders/circuit.glsl. Its variables are, from the
/// lowest: the ones digit of the 3x3 total, whether the cell is alive, and the twos, fours and eights
/// digits. Bit i of the result says whether the product of the variables that i's digits pick is a term.
constexpr std::uint32_t ruleTerms(const Rule& rule) {
    std::uint32_t terms = 0;
    for (int input = 0; input < ruleTermCount; ++input) {
        const int alive = input >> 1 & 1;
        const int total = (input & 1) + 2 * (input >> 2);
        // Every other term that is 1 for this input has a smaller index, so it is already settled.
        bool value = rule.next(alive == 1, total - alive);
        for (int other = 0; other < input; ++other)
            if ((other & input) == other && (terms >> other & 1) != 0) value = !value;
        if (value) terms |= 1U << input;
    }
    return terms;
}

}  // namespace lifescope
