#pragma once

#include <glm/vec2.hpp>

#include "core/big_geometry.hpp"
#include "core/rule.hpp"

namespace lifescope {

/// How cells are laid out on the screen. A hexagonal rule ignores the north-east and south-west, so its rows
/// close up and lean to the left as they go down, which leaves all six neighbours equally far away.
struct Lattice {
    /// For each row, in widths of a cell.
    double lean = 0;
    double rowHeight = 1;

    static constexpr Lattice of(const Rule& rule) {
        return rule.shape == Neighbourhood::hexagonal ? Lattice{0.5, 0.8660254037844386} : Lattice{};
    }

    bool operator==(const Lattice&) const = default;
    /// That whose flips and turns look right on it.
    [[nodiscard]] Neighbourhood shape() const {
        return hexagonal() ? Neighbourhood::hexagonal : Neighbourhood::moore;
    }
    [[nodiscard]] bool hexagonal() const { return lean != 0; }
    /// From so many columns and rows, to a distance on the screen; and back.
    [[nodiscard]] glm::dvec2 slanted(glm::dvec2 cells) const {
        return {cells.x - lean * cells.y, rowHeight * cells.y};
    }
    [[nodiscard]] glm::dvec2 upright(glm::dvec2 shown) const {
        return {shown.x + lean * shown.y / rowHeight, shown.y / rowHeight};
    }
    /// What a rectangle of cells takes up.
    [[nodiscard]] BigSize spanOf(const BigSize& cells) const {
        if (!hexagonal()) return cells;
        const double rows = cells.height.toDouble();
        return {cells.width + BigInteger::of(lean * rows + 1), BigInteger::of(rowHeight * rows + 1)};
    }
};

}  // namespace lifescope
