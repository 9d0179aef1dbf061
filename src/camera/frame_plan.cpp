// A plan is made one axis at a time. Along an axis there are three rulers:
//
//     pixels    on the screen
//     squares   of the grid, 2^level cells each, counted from its anchor
//     texels    of the image, a square each, counted from the first that is needed
//
// The hard case is a torus with a seam in view. Here it has ten squares, the last cut short by its edge:
//
//     screen    |   .   .   .   .   .   .   .   .   .   .   |
//     copies    ------ one lap ------|------ the next ------
//     squares     5 |  6 |  7 |  8 |9|  0 |  1 |  2 |  3 | 4
//     spans     |------- first ------|------- second -------|
//
// Each copy of the grid that shows becomes a span, since past a short square the texels are no longer where
// the last span's would have been. The image holds the squares in the order in which they are seen (5 to 9,
// then 0 to 4), so filters work across the seam; and each unbroken run of them is one patch for the engine.
//
// Only the camera's own square can be a large number. It is taken out first, in integers, and everything else
// is measured from its edge. So no double here is much larger than the screen or the grid, and a view is as
// steady far out as at the origin.

#include "camera/frame_plan.hpp"

#include <glm/common.hpp>

#include <cmath>

namespace lifescope {
namespace {

/// A camera along one axis.
struct AxisView {
    /// The square that the middle of the screen is in, and the pixel at which that square begins.
    Coordinate square;
    double squareEdge;
    double pixels;
    /// The middle of what no panel covers.
    double focus;
    /// 0 if it has no end.
    Coordinate gridCells;
    bool wraps;
    /// The most copies of a torus to show.
    double copies;

    [[nodiscard]] bool finite() const { return gridCells != 0; }
};

/// A span for each copy of the grid that shows, with its texel counted from the camera's square on that copy.
std::vector<FramePlan::Span> spansOf(const AxisView& view, const FramePlan& plan) {
    // The pixels that one copy takes. A grid thinner than a pixel still gets one.
    const double period = std::max(std::ldexp(view.gridCells, -plan.scale.level) * plan.pixelsPerTexel, 1.0);
    // A torus is seen through an opening no wider than its copies, as near the focus as the screen allows.
    const double shown = view.wraps ? std::min(std::ceil(view.copies * period), view.pixels) : view.pixels;
    const double shownBegin = std::round(std::clamp(view.focus - shown / 2, 0.0, view.pixels - shown));
    const double pixelsBeforeSquare = static_cast<double>(view.square) * plan.pixelsPerTexel;

    // The opening touches one copy more than it holds. Rounding to pixels can bring in one more on either
    // side.
    const double firstCopy =
        view.wraps ? std::floor((shownBegin - view.squareEdge + pixelsBeforeSquare) / period) - 1 : 0;
    std::vector<FramePlan::Span> spans;
    double reached = shownBegin;
    for (int copy = 0; copy < (view.wraps ? std::ceil(shown / period) + 3 : 1); ++copy) {
        double edge = view.squareEdge + (firstCopy + copy) * period;
        if (plan.aligned) edge = std::round(edge);
        const double gridBegin = edge - pixelsBeforeSquare;
        // Aligned, a short last square keeps a whole pixel, or its cells would never be seen.
        const double gridEnd = plan.aligned ? std::ceil(gridBegin + period) : std::round(gridBegin + period);
        // On a torus each span begins where the last one ended, so that rounding leaves no gap.
        const double begin =
            view.finite() && !view.wraps ? std::max(reached, std::round(gridBegin)) : reached;
        const double end = view.finite() ? std::min(shownBegin + shown, gridEnd) : shown;
        if (begin >= end) continue;
        spans.push_back({static_cast<Coordinate>(begin), static_cast<Coordinate>(end),
                         (begin - edge) / plan.pixelsPerTexel});
        reached = end;
    }
    return spans;
}

/// Finds the squares that the spans need, and counts their texels from the first of those.
FramePlan::Axis planAxis(const AxisView& view, const FramePlan& plan) {
    // Filters reach this many texels beyond a span.
    constexpr Coordinate margin = 2;
    FramePlan::Axis axis{.count = 1,
                         .total = view.finite() ? divideUp(view.gridCells, plan.scale.side()) : 0,
                         .spans = spansOf(view, plan)};
    if (axis.spans.empty()) return axis;

    // Past a seam the squares are numbered on from `total`, so each span is a lap further on than the last.
    const FramePlan::Span& last = axis.spans.back();
    const Coordinate lastLap = (std::ssize(axis.spans) - 1) * axis.total;
    const double lastTexel = last.texel + static_cast<double>(last.end - last.begin) / plan.pixelsPerTexel;
    axis.first = view.square + static_cast<Coordinate>(std::floor(axis.spans.front().texel)) - margin;
    Coordinate end = lastLap + view.square + static_cast<Coordinate>(std::ceil(lastTexel)) + margin;
    if (view.finite()) {
        axis.first = std::clamp<Coordinate>(axis.first, 0, axis.total - 1);
        end = std::clamp(end, axis.first + 1, lastLap + axis.total);
    }
    // If every square is needed they are held in the grid's own order, and all spans read the same texels.
    // Such an image need not be made again for every pan.
    const bool whole = view.wraps && end - axis.first >= axis.total;
    if (whole) axis.first = 0;
    axis.count = whole ? axis.total : end - axis.first;
    for (Coordinate lap = 0; FramePlan::Span & span : axis.spans) {
        span.texel += static_cast<double>(view.square + lap - axis.first);
        if (!whole) lap += axis.total;
    }
    return axis;
}

/// A run of squares that lie side by side both in the grid and in the image.
struct Run {
    Coordinate first;
    Coordinate count;
    Coordinate destination;
};

std::vector<Run> runsOf(const FramePlan::Axis& axis) {
    const Coordinate beforeSeam = axis.total - axis.first;
    if (axis.total == 0 || axis.count <= beforeSeam) return {{axis.first, axis.count, 0}};
    return {{axis.first, beforeSeam, 0}, {0, axis.count - beforeSeam, beforeSeam}};
}

Pixels uprightScreenOf(const Camera& camera) {
    const Pixels screen = pixelsOf(camera.screen());
    if (!camera.lattice().hexagonal()) return screen;
    // A hexagon reaches beyond its own square.
    return glm::ceil(camera.lattice().upright(screen) + 2 * camera.view().zoom.pixelsPerCell());
}

}  // namespace

FramePlan::FramePlan(const Camera& camera)
    : screen(uprightScreenOf(camera)),
      // Squares of several cells are from 0.9 to 1.8 pixels wide.
      scale{std::max(0, static_cast<int>(std::ceil(-camera.view().zoom.level - 0.15)))},
      pixelsPerTexel(Zoom{camera.view().zoom.level + scale.level}.pixelsPerCell()),
      aligned(!camera.lattice().hexagonal() && std::abs(pixelsPerTexel - std::round(pixelsPerTexel)) < 1e-9) {
    if (aligned) pixelsPerTexel = std::round(pixelsPerTexel);
    const Grid& grid = camera.grid();
    const Place& centre = camera.view().centre;
    const BigPoint cell = grid.wrapped(centre.cell) - grid.anchor();
    const BigPoint ownSquare{cell.x >> scale.level, cell.y >> scale.level};
    request.origin = {grid.size.width == 0 ? ownSquare.x : 0, grid.size.height == 0 ? ownSquare.y : 0};
    const Point square = narrowed(ownSquare - request.origin);

    const Pixels focus = screen / 2.0 + camera.lattice().upright(camera.focus() - camera.middle());
    const glm::dvec2 intoSquare =
        vectorOf({modulo(cell.x, scale.bigSide()), modulo(cell.y, scale.bigSide())}) + centre.fraction;
    const Pixels edge = screen / 2.0 - intoSquare * std::ldexp(pixelsPerTexel, -scale.level);
    // Each copy is drawn by itself, so a tiny grid cannot be repeated without limit.
    const double copies = camera.tiled() ? 32 : 1;
    const auto [width, height] = grid.size;
    x = planAxis({square.x, edge.x, screen.x, focus.x, width, grid.wraps() && width != 0, copies}, *this);
    y = planAxis({square.y, edge.y, screen.y, focus.y, height, grid.wraps() && height != 0, copies}, *this);

    request.size = {x.count, y.count};
    for (const Run& rows : runsOf(y))
        for (const Run& columns : runsOf(x))
            request.patches.push_back({scale,
                                       Rect::at({columns.first, rows.first}, {columns.count, rows.count}),
                                       {columns.destination, rows.destination}});
}

}  // namespace lifescope
