#include "formats/setup.hpp"

#include "core/engine.hpp"
#include "core/transform.hpp"

namespace lifescope {
namespace {

Grid gridFor(const Setup& setup, const Grid& fallback) {
    const Topology topology =
        setup.topology.value_or(setup.size && !fallback.finite() ? Topology::torus : fallback.topology);
    if (topology == Topology::infinite) return {};
    return {topology, setup.size.value_or(fallback.finite() ? fallback.size : defaultSoupSize)};
}

}  // namespace

Cells placedOn(const Grid& grid, Cells cells) {
    const Rect bounds = narrowed(cells.bounds());
    if (grid.bounds().contains(bounds)) return cells;
    if (!grid.size.holds(bounds.size()))
        throw Refusal("the {}x{} pattern is larger than the {}x{} grid", bounds.width(), bounds.height(),
                      grid.size.width, grid.size.height);
    return centred(*cells.expanded());
}

World worldFrom(PatternFile file, const Setup& setup) {
    World world{.grid = gridFor(setup, file.grid.value_or(Grid{})),
                .rule = setup.rule.value_or(file.rule),
                .generation = file.generation,
                .notes = std::move(file.notes)};
    requireRunnable(world.rule, world.grid);
    if (world.grid.finite() && file.unplacedSize) {
        const Rect bounds = file.cells.bounds();
        const Size size =
            *file.unplacedSize == Size{} ? Size{bounds.right, bounds.bottom} : *file.unplacedSize;
        file.cells = translated(file.cells, Rect::centred(size).corner());
    }
    world.cells = placedOn(world.grid, std::move(file.cells));
    return world;
}

void requireRoomForSymmetry(const Soup& soup, Size size) {
    if (needsSquare(soup.symmetry) && size.width != size.height)
        throw Refusal("the symmetry {} needs a square, and this soup is {}x{}",
                      nameIn(soupSymmetryNames, soup.symmetry), size.width, size.height);
}

World worldFrom(const Soup& soup, const Setup& setup) {
    Size usual = defaultSoupSize;
    if (soup.kind == SoupKind::picture && !needsSquare(soup.symmetry)) {
        const Size pixels = soup.picture->size;
        const Coordinate cellsPerPixel = usual.width / std::max(pixels.width, pixels.height);
        usual = {cellsPerPixel * pixels.width, cellsPerPixel * pixels.height};
    }
    World world{.grid = gridFor(setup, {Topology::torus, usual}), .rule = setup.rule.value_or(Rule{})};
    requireRunnable(world.rule, world.grid);
    const Size size = world.grid.finite() ? world.grid.size : setup.size.value_or(usual);
    requireRoomForSymmetry(soup, size);
    world.cells = SoupPatch{soup, size};
    return world;
}

}  // namespace lifescope
