#include "formats/setup.hpp"

#include "core/cell_algebra.hpp"
#include "core/refusal.hpp"
#include "core/text.hpp"
#include "formats/grid_text.hpp"

namespace lifescope {
namespace {

Grid gridFor(const Setup& setup, const Grid& fallback) {
    const bool onPlane = fallback == Grid{};
    const Topology topology =
        setup.topology.value_or(setup.size && onPlane ? Topology::torus : fallback.topology);
    if (topology == Topology::infinite) return {};
    return {topology, setup.size.value_or(onPlane ? defaultSoupSize : fallback.size),
            setup.topology ? setup.shift : fallback.shift};
}

}  // namespace

void requireRoomOn(const Grid& grid, const BigSize& pattern) {
    if (grid != Grid{} && !BigSize(grid.bounds().size()).holds(pattern))
        throw Refusal("the {}x{} pattern is larger than the {} grid", ungrouped(pattern.width),
                      ungrouped(pattern.height), sizeText(grid.size));
}

void requireOnGrid(const Grid& grid, const BigRect& box) {
    requireRoomOn(grid, box.size());
    if (!grid.wraps() && (box.empty() || grid.clipped(box) != box))
        throw Refusal("that would lie over the grid's edge");
}

Cells placedOn(const Grid& grid, Cells cells) {
    const BigRect bounds = cells.bounds();
    if (grid.clipped(bounds) == bounds) return cells;
    requireRoomOn(grid, bounds.size());
    return centred(cells);
}

World worldFrom(PatternFile file, const Setup& setup) {
    World world{.grid = gridFor(setup, file.grid.value_or(Grid{})),
                .rule = setup.rule.value_or(file.rule),
                .generation = file.generation,
                .notes = std::move(file.notes)};
    requireRunnable(world.rule, world.grid);
    // States that the file's own rule lacks can only be meant for the one that overrides it.
    if (const State highest = setup.rule ? file.cells.highestState() : 0; highest >= file.rule.states)
        requireState(highest, world.rule);
    else if (highest > 1)
        file.cells = converted(file.cells, file.rule, world.rule);
    if (world.grid != Grid{} && file.unplacedSize) {
        const Rect bounds = narrowed(file.cells.bounds());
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
    const Size size = world.grid != Grid{} ? world.grid.sizeOr(usual.width) : setup.size.value_or(usual);
    requireRoomForSymmetry(soup, size);
    world.cells = SoupPatch{soup, size};
    return world;
}

}  // namespace lifescope
