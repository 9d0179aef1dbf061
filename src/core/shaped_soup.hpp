#pragma once

#include "core/soup.hpp"

namespace lifescope {

/// A soup with a shape or a symmetry, laid out for one size: all that shaders/soup.glsl needs to make any
/// cell. Its map is made in integers, so that it is the same on every machine.
struct ShapedSoup {
    ShapedSoup(const Soup& soup, Size size);

    /// 64 cells of a row, `Stride` apart. It is inlined, so that it is vectorised for the caller's processor.
    template <int Stride>
    [[gnu::always_inline]] [[nodiscard]] RowBits cellsFrom(Point first) const {
        std::array<int, cellsPerWord> texels;
        std::array<std::uint32_t, cellsPerWord> draws;
        const glsl::SoupShape own = shape;
        for (int bit = 0; bit < cellsPerWord; ++bit) {
            // Past the end of the row the map could be overrun.
            const int x = std::min(static_cast<int>(first.x) + Stride * bit, own.across.cells - 1);
            const glsl::SoupLot lot = glsl::soupLotAt(own, x, static_cast<int>(first.y));
            texels[bit] = lot.mapY * own.across.texels + lot.mapX;
            draws[bit] = lot.draw;
        }
        RowBits cells = 0;
        for (int bit = cellsPerWord - 1; bit >= 0; --bit)
            cells = 2 * cells + (glsl::soupLives(draws[bit], odds, map.values[texels[bit]]) ? 1 : 0);
        return cells;
    }

    Shades map;
    glsl::SoupShape shape{};
    std::uint32_t odds;
};

}  // namespace lifescope
