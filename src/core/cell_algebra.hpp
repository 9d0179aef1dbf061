#pragma once

#include "core/cells.hpp"
#include "core/names.hpp"

/// What transform.hpp does for tiles, for cells in any form and at any distance. A tree is never expanded.
namespace lifescope {

[[nodiscard]] Cells translated(const Cells& cells, const BigPoint& offset);
[[nodiscard]] Cells centred(const Cells& cells);
[[nodiscard]] Cells without(const Cells& cells, const Cells& other);
[[nodiscard]] Cells united(const Cells& cells, const Cells& other);
[[nodiscard]] Cells under(const Cells& cells, const Cells& stencil);
[[nodiscard]] Cells converted(const Cells& cells, const Rule& from, const Rule& to);

/// Refuses to flip or turn a tree that could not be spelt out, or a box that is out of reach of tiles.
void requireTurnable(const Cells& cells, const BigSize& box);

/// What a stamp does to the cells that are there.
enum class Blend {
    /// Its cells are added.
    add,
    /// Its box replaces them.
    copy,
    /// Where both have a cell, neither stays.
    toggle,
};
inline constexpr auto blendNames =
    std::to_array<Named<Blend>>({{"or", Blend::add}, {"copy", Blend::copy}, {"xor", Blend::toggle}});
/// What takes the place of the cells that it covers.
[[nodiscard]] Cells blended(const Cells& covered, const Cells& stamp, Blend blend);

/// For a thumbnail: with its corner at (0, 0), and halved as often as it takes to fit a square of this side.
[[nodiscard]] Pattern shrunkToFit(const Cells& cells, Coordinate side);

}  // namespace lifescope
