#pragma once

#include "core/big_integer.hpp"
#include "core/geometry.hpp"

/// Places that may lie any distance away. Cameras, commands and frames use these; kernels and Patterns keep
/// to 64 bits, and narrowed() is the way from one to the other.
namespace lifescope {

using BigPoint = PointOf<BigInteger>;
using BigSize = SizeOf<BigInteger>;
using BigRect = RectOf<BigInteger>;

/// What lies further off stays well past coordinateLimit, with room left for sums and differences.
inline Coordinate narrowed(const BigInteger& value) {
    return std::clamp(value.nearest<Coordinate>(), -3 * coordinateLimit, 3 * coordinateLimit);
}

inline Point narrowed(const BigPoint& point) {
    return {narrowed(point.x), narrowed(point.y)};
}

inline Rect narrowed(const BigRect& rect) {
    return {narrowed(rect.left), narrowed(rect.top), narrowed(rect.right), narrowed(rect.bottom)};
}

}  // namespace lifescope
