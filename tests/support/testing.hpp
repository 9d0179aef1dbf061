#pragma once

#include <doctest/doctest.h>

#include <functional>
#include <ostream>
#include <random>

#include "core/refusal.hpp"
#include "core/transform.hpp"
#include "formats/grid_text.hpp"
#include "formats/rule_text.hpp"
#include "formats/setup.hpp"

namespace lifescope {

// So that a failed check can show its values.
std::ostream& operator<<(std::ostream& out, const Point& point);
std::ostream& operator<<(std::ostream& out, const Rect& rect);
std::ostream& operator<<(std::ostream& out, const Pattern& pattern);
std::ostream& operator<<(std::ostream& out, const Generations& generations);
std::ostream& operator<<(std::ostream& out, const BigInteger& number);
std::ostream& operator<<(std::ostream& out, const Cells& cells);

namespace testing {

/// The cells of any pattern text.
Pattern cellsOf(std::string_view text);

inline Rule ruleOf(std::string_view text) {
    return parseRule(text).rule;
}

/// Heads south-east, and has its corner at (0, 0).
inline Pattern glider() {
    return {{1, 0}, {2, 1}, {0, 2}, {1, 2}, {2, 2}};
}

constexpr Grid torus(Coordinate width, Coordinate height) {
    return {Topology::torus, {width, height}};
}

constexpr Grid bounded(Coordinate width, Coordinate height) {
    return {Topology::bounded, {width, height}};
}

/// The message that `work` is refused with, or "no refusal".
std::string refusalOf(const std::function<void()>& work);

/// As a check, it shows both texts if it fails.
inline doctest::String asText(std::string_view text) {
    return {text.data(), static_cast<unsigned>(text.size())};
}
#define CHECK_SAYS(text, part) CHECK(::lifescope::testing::asText(text) == doctest::Contains(part))

class Dice {
public:
    explicit Dice(std::uint64_t seed) : generator_(seed) {}

    /// Both ends included.
    Coordinate between(Coordinate least, Coordinate most) {
        return least + static_cast<Coordinate>(generator_() % static_cast<std::uint64_t>(most - least + 1));
    }
    bool oneIn(Coordinate chances) { return between(1, chances) == 1; }
    std::uint64_t seed() { return generator_(); }
    Point pointIn(const Rect& rect) {
        return {between(rect.left, rect.right - 1), between(rect.top, rect.bottom - 1)};
    }
    Rect rectIn(const Rect& rect) {
        return Rect::at(pointIn(rect), {1, 1}).united(Rect::at(pointIn(rect), {1, 1}));
    }
    /// A Life-like one.
    Rule rule();
    /// With no symmetry at all, and no B0.
    Rule lopsidedRule(Neighbourhood shape = Neighbourhood::moore);
    /// Of any family.
    Rule anyRule();
    /// In all the rule's states, with enough of them alive to keep it going.
    Pattern cellsIn(const Rect& rect, const Rule& rule);

private:
    std::mt19937_64 generator_;
};

}  // namespace testing
}  // namespace lifescope
