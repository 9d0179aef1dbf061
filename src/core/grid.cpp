#include "core/grid.hpp"

#include "core/refusal.hpp"

namespace lifescope {

std::vector<Grid::Piece> Grid::piecesOf(const Rect& region) const {
    std::vector<Piece> pieces;
    const Point inwards = wrapped(region.corner()) - region.corner();
    const Size laps = wraps() ? Size{size.width != 0 ? 2 : 1, size.height != 0 ? 2 : 1} : Size{1, 1};
    for (Coordinate down = 0; down < laps.height; ++down) {
        for (Coordinate across = 0; across < laps.width; ++across) {
            const Point moved = inwards - Point{across * size.width, down * size.height};
            const Rect cells = region.moved(moved).intersected(bounds());
            if (!cells.empty()) pieces.push_back({cells, moved});
        }
    }
    return pieces;
}

glsl::Gluing Grid::gluing() const {
    using enum Topology;
    const bool both = topology == crossSurface || topology == sphere;
    return {size.width,
            size.height,
            shift.x,
            shift.y,
            both || topology == klein,
            both || topology == kleinOnItsSide,
            topology == sphere};
}

bool Grid::allowsDeepHalos(const Rule& rule) const {
    const glsl::Gluing glue = gluing();
    if (glue.transposes) return rule.seenIn(Mirror::diagonal).seenIn(Mirror::leftRight) == rule;
    return (!glue.mirrorsX || rule.isBlindTo(Mirror::leftRight)) &&
           (!glue.mirrorsY || rule.isBlindTo(Mirror::upDown));
}

void requireRunnable(const Rule& rule, const Grid& grid) {
    const auto [width, height] = grid.size;
    if (grid.topology == Topology::sphere && width != height)
        throw Refusal("a sphere must be square, and this one is {}x{}", width, height);
    if (grid.glued() && !grid.wraps() && !grid.finite())
        throw Refusal("only a tube or a strip can have an endless side, and not a twisted or shifted grid");
    if (rule.fillsTheVoid() && rule.states > 2 && !grid.finite())
        throw Refusal("the rule {} has B0 and more than two states, so it needs a finite grid", rule.text());
}

}  // namespace lifescope
