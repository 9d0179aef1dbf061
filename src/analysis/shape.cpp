#include "analysis/shape.hpp"

#include "core/refusal.hpp"

namespace lifescope {

std::size_t ShapeHash::operator()(const Shape& shape) const {
    std::uint64_t hash = shape.size();
    for (const Spot spot : shape) hash = mixed(hash, spot.index);
    return hash ^ hash >> 32;
}

Shape shapeOf(const Pattern& cells) {
    if (!Rect{}.widened({Spot::reach, Spot::reach}).contains(cells.bounds()))
        throw Refusal("the cells are more than 2^30 apart, which is past the limit for following them");
    Shape shape;
    cells.forEachCell([&](Point cell) { shape.push_back(Spot::of(cell)); });
    return shape;
}

Pattern patternOf(const Shape& shape, Point offset) {
    Pattern cells;
    Pattern::Writer writer(cells);
    for (const Spot spot : shape) writer.add(spot.point() + offset, 1);
    return cells;
}

Shape moved(Shape shape, Spot offset) {
    for (Spot& spot : shape) spot = spot + offset;
    return shape;
}

Rect boundsOf(const Shape& shape) {
    Rect bounds;
    for (const Spot spot : shape) bounds = bounds.united(Rect::at(spot.point(), {1, 1}));
    return bounds;
}

std::optional<Point> shiftBetween(const Shape& from, const Shape& to) {
    if (from.empty() || from.size() != to.size()) return std::nullopt;
    const Spot shift = to.front() - from.front();
    if (!std::ranges::equal(from, to, [&](Spot first, Spot second) { return first + shift == second; }))
        return std::nullopt;
    return shift.point();
}

}  // namespace lifescope
