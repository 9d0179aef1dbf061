#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/names.hpp"

namespace lifescope {

/// A set of neighbour counts, each from 0 to 8.
class Counts {
public:
    static constexpr int most = 8;

    constexpr Counts() = default;
    constexpr explicit Counts(std::string_view digits) {
        for (const char digit : digits) add(digit - '0');
    }

    bool operator==(const Counts&) const = default;
    constexpr void add(int count) { bits_ |= 1U << count; }
    [[nodiscard]] constexpr bool has(int count) const { return count >= 0 && (bits_ >> count & 1U) != 0; }
    [[nodiscard]] std::string digits() const;

private:
    unsigned bits_ = 0;
};

/// A Life-like rule. The default is Conway's.
struct Rule {
    Counts birth{"3"};
    Counts survival{"23"};

    static constexpr Rule of(std::string_view birth, std::string_view survival) {
        return {Counts{birth}, Counts{survival}};
    }

    bool operator==(const Rule&) const = default;
    [[nodiscard]] constexpr bool isConway() const { return *this == Rule{}; }
    /// B0: empty space comes alive.
    [[nodiscard]] constexpr bool fillsTheVoid() const { return birth.has(0); }
    [[nodiscard]] constexpr bool next(bool alive, int neighbours) const {
        return (alive ? survival : birth).has(neighbours);
    }
    /// As in "B3/S23".
    [[nodiscard]] std::string text() const;
};

inline constexpr auto namedRules = std::to_array<Named<Rule>>({
    {"Life", Rule{}},
    {"HighLife", Rule::of("36", "23")},
    {"Day & Night", Rule::of("3678", "34678")},
    {"Seeds", Rule::of("2", "")},
    {"Life without Death", Rule::of("3", "012345678")},
    {"Maze", Rule::of("3", "12345")},
    {"Mazectric", Rule::of("3", "1234")},
    {"Replicator", Rule::of("1357", "1357")},
    {"2x2", Rule::of("36", "125")},
    {"34 Life", Rule::of("34", "34")},
    {"Diamoeba", Rule::of("35678", "5678")},
    {"Morley", Rule::of("368", "245")},
    {"Anneal", Rule::of("4678", "35678")},
    {"Coral", Rule::of("3", "45678")},
    {"DryLife", Rule::of("37", "23")},
    {"Pedestrian Life", Rule::of("38", "23")},
});

}  // namespace lifescope
