#include "core/memory.hpp"

#include "core/grid.hpp"
#include "core/refusal.hpp"
#include "core/text.hpp"

namespace lifescope {

void requireRoom(Size size, std::string_view engine, std::string_view limit,
                 const std::function<bool(Size)>& fits) {
    if (fits(size)) return;
    Coordinate side = 0;
    for (Coordinate step = Grid::longestSide; step != 0; step /= 2)
        if (fits({side + step, side + step})) side += step;
    throw Refusal(
        "a {}x{} grid is too large for {} here (limited by {}); the largest square that fits is {}x{}",
        size.width, size.height, engine, limit, side, side);
}

void refuseForMemory(Bytes limit) {
    throw Refusal("the pattern needs more than the memory limit of {} (see --memory)", describe(limit));
}

}  // namespace lifescope
