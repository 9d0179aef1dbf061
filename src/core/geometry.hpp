#pragma once

#include <algorithm>
#include <cstdint>

namespace lifescope {

using Coordinate = std::int64_t;

/// No cell lies further from the origin than this, so that sums and differences cannot overflow.
constexpr Coordinate coordinateLimit = Coordinate{1} << 60;

/// The remainder that is never negative.
constexpr Coordinate modulo(Coordinate value, Coordinate period) {
    const Coordinate remainder = value % period;
    return remainder < 0 ? remainder + period : remainder;
}

constexpr Coordinate divideDown(Coordinate value, Coordinate divisor) {
    return (value - modulo(value, divisor)) / divisor;
}

constexpr Coordinate divideUp(Coordinate value, Coordinate divisor) {
    return -divideDown(-value, divisor);
}

constexpr Coordinate roundUp(Coordinate value, Coordinate multiple) {
    return divideUp(value, multiple) * multiple;
}

/// A position or an offset on a lattice: of cells, unless its name says otherwise. y points down.
struct Point {
    Coordinate x = 0;
    Coordinate y = 0;

    bool operator==(const Point&) const = default;
    constexpr Point operator+(Point other) const { return {x + other.x, y + other.y}; }
    constexpr Point operator-(Point other) const { return {x - other.x, y - other.y}; }
    constexpr Point operator-() const { return {-x, -y}; }
};

struct Size {
    Coordinate width = 0;
    Coordinate height = 0;

    bool operator==(const Size&) const = default;
    [[nodiscard]] constexpr Coordinate area() const { return width * height; }
    [[nodiscard]] constexpr bool holds(Size other) const {
        return other.width <= width && other.height <= height;
    }
};

/// The points with left <= x < right and top <= y < bottom.
struct Rect {
    Coordinate left = 0;
    Coordinate top = 0;
    Coordinate right = 0;
    Coordinate bottom = 0;

    static constexpr Rect at(Point corner, Size size) {
        return {corner.x, corner.y, corner.x + size.width, corner.y + size.height};
    }
    /// Placed as Golly places a finite grid.
    static constexpr Rect centred(Size size) { return at({-(size.width / 2), -(size.height / 2)}, size); }

    bool operator==(const Rect&) const = default;
    [[nodiscard]] constexpr Point corner() const { return {left, top}; }
    [[nodiscard]] constexpr Point centre() const { return {left + width() / 2, top + height() / 2}; }
    [[nodiscard]] constexpr Coordinate width() const { return right - left; }
    [[nodiscard]] constexpr Coordinate height() const { return bottom - top; }
    [[nodiscard]] constexpr Size size() const { return {width(), height()}; }
    [[nodiscard]] constexpr bool empty() const { return right <= left || bottom <= top; }
    [[nodiscard]] constexpr Rect moved(Point offset) const { return at(corner() + offset, size()); }

    [[nodiscard]] constexpr Rect widened(Size margin) const {
        return {left - margin.width, top - margin.height, right + margin.width, bottom + margin.height};
    }

    [[nodiscard]] constexpr bool contains(Point point) const {
        return left <= point.x && point.x < right && top <= point.y && point.y < bottom;
    }
    [[nodiscard]] constexpr bool contains(const Rect& other) const {
        return other.empty() || intersected(other) == other;
    }
    [[nodiscard]] constexpr Rect intersected(const Rect& other) const {
        const Rect common{std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
                          std::min(bottom, other.bottom)};
        return common.empty() ? Rect{} : common;
    }
    [[nodiscard]] constexpr Rect united(const Rect& other) const {
        if (empty() || other.empty()) return empty() ? other : *this;
        return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
                std::max(bottom, other.bottom)};
    }
    /// The points of a lattice coarser by `unit` that this rectangle touches.
    [[nodiscard]] constexpr Rect coarsened(Size unit) const {
        return {divideDown(left, unit.width), divideDown(top, unit.height), divideUp(right, unit.width),
                divideUp(bottom, unit.height)};
    }
    /// The way back from coarsened().
    [[nodiscard]] constexpr Rect refined(Size unit) const {
        return {left * unit.width, top * unit.height, right * unit.width, bottom * unit.height};
    }
};

}  // namespace lifescope
