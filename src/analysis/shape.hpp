#pragma once

#include "core/pattern.hpp"

#include <optional>
#include <vector>

namespace lifescope {

/// A place or an offset as one number, so that reading order is its order and moving is one addition.
struct Spot {
    static constexpr int columnBits = 32;
    /// No shape may start further than this from (0, 0). That leaves it room to grow.
    static constexpr Coordinate reach = Coordinate{1} << 29;

    std::int64_t index = 0;

    static constexpr Spot of(Point point) { return {point.y * (std::int64_t{1} << columnBits) + point.x}; }
    [[nodiscard]] constexpr Point point() const {
        const auto x = static_cast<std::int32_t>(index);
        return {x, (index - x) >> columnBits};
    }
    auto operator<=>(const Spot&) const = default;
    constexpr Spot operator+(Spot other) const { return {index + other.index}; }
    constexpr Spot operator-(Spot other) const { return {index - other.index}; }
};

/// Live cells in reading order. For a handful of them, this is far lighter than a Pattern's tiles.
using Shape = std::vector<Spot>;

struct ShapeHash {
    std::size_t operator()(const Shape& shape) const;
};

/// Refuses cells that are out of a Spot's reach.
[[nodiscard]] Shape shapeOf(const Pattern& cells);
[[nodiscard]] Pattern patternOf(const Shape& shape, Point offset = {});
[[nodiscard]] Shape moved(Shape shape, Spot offset);
[[nodiscard]] Rect boundsOf(const Shape& shape);
/// How far `from` must be moved to be `to`, if they are alike and not empty.
[[nodiscard]] std::optional<Point> shiftBetween(const Shape& from, const Shape& to);

}  // namespace lifescope
