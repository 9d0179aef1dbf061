#include "viewer/frame_plan.hpp"

#include <cmath>

namespace lifescope {
namespace {

/// Filters reach this many texels beyond the screen.
constexpr Coordinate margin = 2;

/// A camera along one axis.
struct Sight {
    /// From the grid's anchor.
    Coordinate centreCell;
    double centreFraction;
    Coordinate pixels;
    Coordinate gridCells;
};

FramePlan::Axis planAxis(Sight sight, Topology topology, double pixelsPerCell, Scale scale) {
    const auto side = static_cast<double>(scale.side());
    const bool wraps = topology == Topology::torus;
    if (wraps) sight.centreCell = modulo(sight.centreCell, sight.gridCells);
    // From the corner of the centre's cell to the screen's edge. Cells a whole number of pixels wide are
    // put on the pixels, so that their edges are sharp.
    double reach = static_cast<double>(sight.pixels) / 2 - sight.centreFraction * pixelsPerCell;
    if (std::abs(pixelsPerCell - std::round(pixelsPerCell)) < 1e-9 * pixelsPerCell) reach = std::round(reach);

    FramePlan::Axis axis;
    axis.gridBegin = reach - static_cast<double>(sight.centreCell) * pixelsPerCell;
    axis.gridEnd = axis.gridBegin + static_cast<double>(sight.gridCells) * pixelsPerCell;
    axis.total = divideUp(sight.gridCells, scale.side());
    axis.seam = axis.period = 1e9;

    const double lead = std::ceil(reach / pixelsPerCell + margin * side);
    Coordinate firstCell = sight.centreCell - static_cast<Coordinate>(lead);
    if (wraps) firstCell = modulo(firstCell, sight.gridCells);
    axis.first = divideDown(firstCell, scale.side());
    axis.start = (static_cast<double>(modulo(firstCell, scale.side())) + lead - reach / pixelsPerCell) / side;
    // One more, for a seam that cuts a square short.
    axis.count = static_cast<Coordinate>(std::ceil(axis.start + static_cast<double>(sight.pixels) / pixelsPerCell / side)) + margin + 1;

    if (topology == Topology::infinite) {
        axis.gridBegin = 0;
        axis.gridEnd = static_cast<double>(sight.pixels);
        return axis;
    }
    const bool whole = wraps && axis.count >= axis.total;
    if (whole || !wraps) {
        const Coordinate first = whole ? 0 : std::clamp<Coordinate>(axis.first, 0, axis.total - 1);
        axis.count = whole ? axis.total : std::clamp(axis.first + axis.count, first + 1, axis.total) - first;
        axis.start += static_cast<double>(axis.first - first);
        axis.first = first;
    }
    if (wraps) {
        axis.period = static_cast<double>(sight.gridCells) / side;
        axis.seam = axis.period - static_cast<double>(axis.first);
        axis.jump = (whole ? 0 : static_cast<double>(axis.total)) - axis.period;
        // Only the seam ahead can be in view, and a distant one would cost a float its precision.
        if (!whole) axis.period = 1e9;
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

Coordinate FramePlan::Axis::texelAt(double squares) const {
    const double place = start + squares;
    const double seamsCrossed = std::floor((place - seam) / period) + 1;
    return std::clamp<Coordinate>(static_cast<Coordinate>(std::floor(place + (jump != 0 ? seamsCrossed * jump : 0))), 0, count - 1);
}

FramePlan::FramePlan(const Camera& camera)
    : pixelsPerCell(camera.view().zoom.pixelsPerCell()),
      // Texels are from 0.9 to 1.8 pixels wide, when they are not whole cells.
      scale{std::max(0, static_cast<int>(std::ceil(-camera.view().zoom.level - 0.15)))},
      squaresPerPixel(1 / pixelsPerCell / static_cast<double>(scale.side())) {
    const Grid& grid = camera.grid();
    const Place& centre = camera.view().centre;
    const Point cell = centre.cell - grid.anchor();
    x = planAxis({cell.x, centre.fraction.x, camera.screen().width, grid.size.width}, grid.topology, pixelsPerCell, scale);
    y = planAxis({cell.y, centre.fraction.y, camera.screen().height, grid.size.height}, grid.topology, pixelsPerCell, scale);
    for (const Run& rows : runsOf(y, grid))
        for (const Run& columns : runsOf(x, grid))
            patches.push_back({scale, Rect::at({columns.first, rows.first}, {columns.count, rows.count}), {columns.destination, rows.destination}});
}

}  // namespace lifescope
