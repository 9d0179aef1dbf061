#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>

namespace lifescope {

using Coordinate = std::int64_t;

/// No cell of a tile lies further from the origin than this, so that sums and differences cannot overflow.
constexpr Coordinate coordinateLimit = Coordinate{1} << 60;

// All that follows is written once for Coordinate and for BigInteger (big_geometry.hpp).

/// What a sum of the two is, and at least a Coordinate.
template <class First, class Second>
using Wider = std::common_type_t<Coordinate, std::conditional_t<std::integral<First>, Coordinate, First>,
                                 std::conditional_t<std::integral<Second>, Coordinate, Second>>;

/// The remainder that is never negative.
template <class Value, class Period, class Number = Wider<Value, Period>>
constexpr Number modulo(const Value& value, const Period& period) {
    const Number remainder = Number(value) % Number(period);
    return remainder < 0 ? remainder + Number(period) : remainder;
}

template <class Value, class Divisor, class Number = Wider<Value, Divisor>>
constexpr Number divideDown(const Value& value, const Divisor& divisor) {
    return (Number(value) - modulo(value, divisor)) / Number(divisor);
}

constexpr Coordinate divideUp(Coordinate value, Coordinate divisor) {
    return -divideDown(-value, divisor);
}

constexpr Coordinate roundUp(Coordinate value, Coordinate multiple) {
    return divideUp(value, multiple) * multiple;
}

/// A position or an offset on a lattice: of cells, unless its name says otherwise. y points down.
template <class Number>
struct PointOf {
    Number x = 0;
    Number y = 0;

    template <std::constructible_from<Number> Big>
    operator PointOf<Big>() const {
        return {x, y};
    }

    bool operator==(const PointOf&) const = default;
    constexpr PointOf operator+(const PointOf& other) const { return {x + other.x, y + other.y}; }
    constexpr PointOf operator-(const PointOf& other) const { return {x - other.x, y - other.y}; }
    constexpr PointOf operator-() const { return {-x, -y}; }
};

template <class Number>
struct SizeOf {
    Number width = 0;
    Number height = 0;

    template <std::constructible_from<Number> Big>
    operator SizeOf<Big>() const {
        return {width, height};
    }

    bool operator==(const SizeOf&) const = default;
    [[nodiscard]] constexpr Number area() const { return width * height; }
    [[nodiscard]] constexpr bool holds(const SizeOf& other) const {
        return other.width <= width && other.height <= height;
    }
};

/// The points with left <= x < right and top <= y < bottom.
template <class Number>
struct RectOf {
    using Point = PointOf<Number>;
    using Size = SizeOf<Number>;

    Number left = 0;
    Number top = 0;
    Number right = 0;
    Number bottom = 0;

    template <std::constructible_from<Number> Big>
    operator RectOf<Big>() const {
        return {left, top, right, bottom};
    }

    static constexpr RectOf at(const Point& corner, const Size& size) {
        return {corner.x, corner.y, corner.x + size.width, corner.y + size.height};
    }
    /// Placed as Golly places a finite grid.
    static constexpr RectOf centred(const Size& size) {
        return at({-(size.width / 2), -(size.height / 2)}, size);
    }

    bool operator==(const RectOf&) const = default;
    [[nodiscard]] constexpr Point corner() const { return {left, top}; }
    [[nodiscard]] constexpr Point centre() const { return {left + width() / 2, top + height() / 2}; }
    [[nodiscard]] constexpr Number width() const { return right - left; }
    [[nodiscard]] constexpr Number height() const { return bottom - top; }
    [[nodiscard]] constexpr Size size() const { return {width(), height()}; }
    [[nodiscard]] constexpr bool empty() const { return right <= left || bottom <= top; }
    [[nodiscard]] constexpr RectOf moved(const Point& offset) const { return at(corner() + offset, size()); }

    [[nodiscard]] constexpr RectOf widened(const Size& margin) const {
        return {left - margin.width, top - margin.height, right + margin.width, bottom + margin.height};
    }

    [[nodiscard]] constexpr bool contains(const Point& point) const {
        return left <= point.x && point.x < right && top <= point.y && point.y < bottom;
    }
    [[nodiscard]] constexpr bool contains(const RectOf& other) const {
        return other.empty() || intersected(other) == other;
    }
    [[nodiscard]] constexpr RectOf intersected(const RectOf& other) const {
        const RectOf common{std::max(left, other.left), std::max(top, other.top),
                            std::min(right, other.right), std::min(bottom, other.bottom)};
        return common.empty() ? RectOf{} : common;
    }
    [[nodiscard]] constexpr RectOf united(const RectOf& other) const {
        if (empty() || other.empty()) return empty() ? other : *this;
        return {std::min(left, other.left), std::min(top, other.top), std::max(right, other.right),
                std::max(bottom, other.bottom)};
    }
    /// The points of a lattice coarser by `unit` that this rectangle touches.
    [[nodiscard]] constexpr RectOf coarsened(const Size& unit) const {
        return {divideDown(left, unit.width), divideDown(top, unit.height), -divideDown(-right, unit.width),
                -divideDown(-bottom, unit.height)};
    }
    /// The way back from coarsened().
    [[nodiscard]] constexpr RectOf refined(const Size& unit) const {
        return {left * unit.width, top * unit.height, right * unit.width, bottom * unit.height};
    }
};

using Point = PointOf<Coordinate>;
using Size = SizeOf<Coordinate>;
using Rect = RectOf<Coordinate>;

}  // namespace lifescope
