#pragma once

#include "analysis/shape.hpp"
#include "core/rule.hpp"

#include <limits>

namespace lifescope {

/// Steps a shape on the open plane by a rule's table. An engine would take longer to be made than this takes
/// to follow a small object through its whole period.
///
/// An `age` is the number of generations since the present. It matters only under B0, where the cells are
/// those that differ from the background, and the table may alternate.
class Stepper {
public:
    Stepper(const Rule& rule, Rule::Parity present);

    [[nodiscard]] const Rule& rule() const { return rule_; }
    /// For which that age is the present.
    [[nodiscard]] Stepper at(std::uint64_t age) const {
        return {rule_, after(present_, static_cast<int>(age % 2))};
    }
    /// Whether shapes of this age can be compared with present ones.
    [[nodiscard]] bool inPhase(std::uint64_t age) const { return age % 2 == 0 || !rule_.flashes(); }
    /// Whether a flashing background is in its odd generation.
    [[nodiscard]] bool backgroundIsOdd(std::uint64_t age) const {
        return rule_.flashes() && inPhase(age) == (present_ == Rule::Parity::odd);
    }
    [[nodiscard]] bool lives(Square square, std::uint64_t age) const { return tables_[age % 2][square]; }
    [[nodiscard]] Shape next(const Shape& shape, std::uint64_t age) const;

private:
    Rule rule_;
    Rule::Parity present_;
    std::array<std::array<bool, squareCount>, 2> tables_{};
};

/// For each row of a square, the index in the shape that follows its last live cell.
using RowEnds = std::array<std::size_t, 3>;

/// Calls visit(centre, square, RowEnds) for each 3x3 square that has a live cell, in reading order. Three
/// cursors go through the shape a row apart, and between them feed in each square's right-hand column.
void forEachSquare(const Shape& shape, auto visit) {
    constexpr Spot row = Spot::of({0, 1});
    constexpr Spot column = Spot::of({1, 0});
    constexpr Spot end{std::numeric_limits<std::int64_t>::max()};
    constexpr Square lastTwoColumns = 0b011'011'011;
    const auto at = [&](std::size_t index, Spot offset) {
        return index < shape.size() ? shape[index] + offset : end;
    };
    RowEnds ends{};
    Square square = 0;
    for (Spot entering;;) {
        const std::array next{at(ends[0], row), at(ends[1], {}), at(ends[2], Spot{} - row)};
        square &= lastTwoColumns;
        entering = square != 0 ? entering + column : std::min({next[0], next[1], next[2]});
        if (entering == end) return;
        square <<= 1;
        for (int line = 0; line < 3; ++line) {
            const unsigned live = next[line] == entering ? 1 : 0;
            square |= live << (6 - 3 * line);
            ends[line] += live;
        }
        visit(entering - column, square, ends);
    }
}

}  // namespace lifescope
