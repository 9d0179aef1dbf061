#include "viewer/frame_plan.hpp"

#include <cmath>

namespace lifescope {
namespace {

/// A camera along one axis.
struct Sight {
    /// From the grid's anchor.
    Coordinate centreCell;
    double centreFraction;
    double pixels;
    /// The middle of what no panel covers.
    double focus;
    Coordinate gridCells;
};

/// The visible part of one copy of the grid.
struct Stretch {
    FramePlan::Span span;
    /// The span's texel is counted from this square, until it is known where the image starts.
    Coordinate square;
};

std::vector<Stretch> stretchesOf(const Sight& sight, const Grid& grid, const FramePlan& plan) {
    const Coordinate side = plan.scale.side();
    const double pixelsPerCell = plan.pixelsPerTexel / static_cast<double>(side);
    const Coordinate centre = grid.wraps() ? modulo(sight.centreCell, sight.gridCells) : sight.centreCell;
    const Coordinate square = divideDown(centre, side);
    const double squareEdge =
        sight.pixels / 2 - (static_cast<double>(modulo(centre, side)) + sight.centreFraction) * pixelsPerCell;
    // A grid thinner than a pixel still gets one.
    const double period = std::max(static_cast<double>(sight.gridCells) * pixelsPerCell, 1.0);
    const double shown = grid.wraps() ? std::min(std::ceil(period), sight.pixels) : sight.pixels;
    const double shownBegin = std::round(std::clamp(sight.focus - shown / 2, 0.0, sight.pixels - shown));

    std::vector<Stretch> stretches;
    const double firstCopy =
        grid.wraps()
            ? std::floor((shownBegin - squareEdge + static_cast<double>(square) * plan.pixelsPerTexel) /
                         period) -
                  1
            : 0;
    double reached = shownBegin;
    for (int copy = 0; copy < (grid.wraps() ? 4 : 1); ++copy) {
        double edge = squareEdge + (firstCopy + copy) * period;
        if (plan.aligned) edge = std::round(edge);
        const double gridBegin = edge - static_cast<double>(square) * plan.pixelsPerTexel;
        const double begin =
            grid.topology == Topology::bounded ? std::max(reached, std::round(gridBegin)) : reached;
        const double gridEnd = plan.aligned ? std::ceil(gridBegin + period) : std::round(gridBegin + period);
        const double end = grid.finite() ? std::min(shownBegin + shown, gridEnd) : shown;
        if (begin >= end) continue;
        stretches.push_back({{static_cast<Coordinate>(begin), static_cast<Coordinate>(end),
                              (begin - edge) / plan.pixelsPerTexel},
                             square});
        reached = end;
    }
    return stretches;
}

FramePlan::Axis planAxis(const Sight& sight, const Grid& grid, const FramePlan& plan) {
    // Filters reach this many texels beyond a span.
    constexpr Coordinate margin = 2;
    FramePlan::Axis axis{.count = 1, .total = divideUp(sight.gridCells, plan.scale.side())};
    const std::vector<Stretch> stretches = stretchesOf(sight, grid, plan);
    if (stretches.empty()) return axis;

    // Past a seam the squares are numbered on from `total`.
    const auto lapsOf = [&](const Stretch& stretch) { return (&stretch - stretches.data()) * axis.total; };
    const auto& [last, lastSquare] = stretches.back();
    const double lastTexel = last.texel + static_cast<double>(last.end - last.begin) / plan.pixelsPerTexel;
    axis.first = stretches[0].square + static_cast<Coordinate>(std::floor(stretches[0].span.texel)) - margin;
    Coordinate end =
        lapsOf(stretches.back()) + lastSquare + static_cast<Coordinate>(std::ceil(lastTexel)) + margin;
    if (grid.finite()) {
        axis.first = std::clamp<Coordinate>(axis.first, 0, axis.total - 1);
        end = std::clamp(end, axis.first + 1, lapsOf(stretches.back()) + axis.total);
    }
    // An image of the whole axis need not be made again for every pan.
    const bool whole = grid.wraps() && end - axis.first >= axis.total;
    if (whole) axis.first = 0;
    axis.count = whole ? axis.total : end - axis.first;
    for (const Stretch& stretch : stretches) {
        axis.spans.push_back(stretch.span);
        axis.spans.back().texel +=
            static_cast<double>(stretch.square + (whole ? 0 : lapsOf(stretch)) - axis.first);
    }
    return axis;
}

/// A run of squares that lie side by side both in the grid and in the image.
struct Run {
    Coordinate first;
    Coordinate count;
    Coordinate destination;
};

std::vector<Run> runsOf(const FramePlan::Axis& axis, const Grid& grid) {
    const Coordinate beforeSeam = axis.total - axis.first;
    if (!grid.wraps() || axis.count <= beforeSeam) return {{axis.first, axis.count, 0}};
    return {{axis.first, beforeSeam, 0}, {0, axis.count - beforeSeam, beforeSeam}};
}

}  // namespace

FramePlan::FramePlan(const Camera& camera)
    // Squares of several cells are from 0.9 to 1.8 pixels wide.
    : scale{std::max(0, static_cast<int>(std::ceil(-camera.view().zoom.level - 0.15)))},
      pixelsPerTexel(Zoom{camera.view().zoom.level + scale.level}.pixelsPerCell()),
      aligned(std::abs(pixelsPerTexel - std::round(pixelsPerTexel)) < 1e-9) {
    if (aligned) pixelsPerTexel = std::round(pixelsPerTexel);
    const Grid& grid = camera.grid();
    const Place& centre = camera.view().centre;
    const Point cell = centre.cell - grid.anchor();
    const Pixels screen = pixelsOf(camera.screen());
    x = planAxis({cell.x, centre.fraction.x, screen.x, camera.focus().x, grid.size.width}, grid, *this);
    y = planAxis({cell.y, centre.fraction.y, screen.y, camera.focus().y, grid.size.height}, grid, *this);
    for (const Run& rows : runsOf(y, grid))
        for (const Run& columns : runsOf(x, grid))
            patches.push_back({scale,
                               Rect::at({columns.first, rows.first}, {columns.count, rows.count}),
                               {columns.destination, rows.destination}});
}

}  // namespace lifescope
