#include "camera/camera.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <cmath>

#include "core/density.hpp"

namespace lifescope {

Place Place::centreOf(const BigRect& cells) {
    return {cells.centre(), vectorOf({cells.width() % 2, cells.height() % 2}) / 2.0};
}

Place Place::operator+(glm::dvec2 cells) const {
    const glm::dvec2 sum = fraction + cells;
    const glm::dvec2 whole = glm::floor(sum);
    return {cell + BigPoint{BigInteger::of(whole.x), BigInteger::of(whole.y)}, sum - whole};
}

glm::dvec2 Place::operator-(const Place& other) const {
    return vectorOf({cell.x - other.cell.x, cell.y - other.cell.y}) + (fraction - other.fraction);
}

Zoom Zoom::of(double pixelsPerCell) {
    return {std::log2(pixelsPerCell)};
}

double Zoom::pixelsPerCell() const {
    return std::exp2(level);
}

Zoom fittingZoom(const BigSize& cells, Pixels room, Rounding rounding) {
    const Pixels fit = room / glm::max(vectorOf(cells), 1.0);
    const double tightest = std::min(fit.x, fit.y);
    const double powerOfTwo = std::exp2(std::floor(std::log2(tightest)));
    const double even = tightest >= 1 ? std::floor(tightest) : powerOfTwo;
    switch (rounding) {
        case Rounding::none: break;
        case Rounding::wholePixels: return Zoom::of(tightest >= 1 ? even : tightest);
        case Rounding::evenIfClose:
            return Zoom::of(tightest >= 2 || even >= 0.85 * tightest ? even : 0.97 * tightest);
        case Rounding::powerOfTwo: return Zoom::of(powerOfTwo);
    }
    return Zoom::of(tightest);
}

void Camera::setGrid(const Grid& grid) {
    grid_ = grid;
    jumpTo(view_);
}

void Camera::setScreen(Size screen) {
    screen_ = {std::max<Coordinate>(screen.width, 1), std::max<Coordinate>(screen.height, 1)};
    view_ = limited(view_);
}

Pixels Camera::focus() const {
    return middle() - glm::min(covered_, middle()) / 2.0;
}

Place Camera::placeAt(Pixels pixel) const {
    return view_.centre + cellsIn(pixel - middle(), view_.zoom);
}

BigPoint Camera::cellAt(Pixels pixel) const {
    const Place place = placeAt(pixel);
    const auto distanceTo = [&](Point step) {
        return glm::length(lattice_.slanted(pixelsOf({step.x, step.y}) + 0.5 - place.fraction));
    };
    // A hexagon has the points that are nearest to its centre.
    constexpr std::array<Point, 5> steps{{{0, 0}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}}};
    return place.cell + std::ranges::min(steps, {}, distanceTo);
}

Pixels Camera::pixelOf(const Place& place) const {
    return middle() + lattice_.slanted(place - view_.centre) * view_.zoom.pixelsPerCell();
}

BigPoint Camera::nearestCopy(const BigPoint& cell) const {
    return cell + view_.centre.cell - grid_.wrapped(view_.centre.cell);
}

Zoom Camera::limited(Zoom zoom) const {
    const Pixels screen = pixelsOf(screen_);
    // On the plane, as far out as a double can count the cells across a screen.
    Zoom furthest = Zoom::of(std::max(screen.x, screen.y) * (grid_ == Grid{} ? 0x1p-1000 : 0x1p-62));
    if (grid_.finite()) {
        // Out to where the grid fills half the screen, and always to one pixel a cell.
        furthest = std::clamp(fittingZoom(lattice_.spanOf(grid_.size), screen / 2.0, Rounding::none),
                              Zoom{-1.0 * coarsestFiniteScale.level}, Zoom{0});
    }
    return std::clamp(zoom, furthest, closest);
}

Camera::View Camera::limited(const View& view) const {
    Place centre = view.centre;
    if (grid_ != Grid{} && (!grid_.wraps() || !grid_.finite())) {
        const BigRect bounds = (grid_.wraps() ? Grid{} : grid_).bounds();
        centre.cell = {std::clamp(centre.cell.x, bounds.left, bounds.right - 1),
                       std::clamp(centre.cell.y, bounds.top, bounds.bottom - 1)};
        if (centre.cell.x != view.centre.cell.x) centre.fraction.x = 0.5;
        if (centre.cell.y != view.centre.cell.y) centre.fraction.y = 0.5;
    }
    return {centre, limited(view.zoom)};
}

Camera::View Camera::framing(const BigRect& cells, Rounding rounding, Zoom limit) const {
    return centring(cells,
                    std::min(fittingZoom(lattice_.spanOf(cells.size()), 2.0 * focus(), rounding), limit));
}

Camera::View Camera::centring(const BigRect& cells, Zoom zoom) const {
    zoom = limited(zoom);
    const Place centre = Place::centreOf(cells.moved(nearestCopy({})));
    return {centre + cellsIn(middle() - focus(), zoom), zoom};
}

void Camera::jumpTo(const View& view) {
    view_ = limited(view);
    goal_.reset();
}

void Camera::glideTo(const View& view) {
    if (limited(view) != view_) goal_ = {limited(view), std::nullopt};
}

void Camera::drag(Pixels distance) {
    view_ = limited({view_.centre + cellsIn(-distance, view_.zoom), view_.zoom});
    if (goal_ && !goal_->pivot) goal_.reset();
}

void Camera::glideBy(Pixels distance) {
    const Place from = goal_ && !goal_->pivot ? goal_->view.centre : view_.centre;
    glideTo({from + cellsIn(-distance, view_.zoom), aimedZoom()});
}

void Camera::zoomTo(Zoom zoom, Pixels pivot) {
    goal_ = {{view_.centre, limited(zoom)}, pivot};
}

void Camera::animate(Seconds elapsed) {
    if (!goal_) return;
    constexpr Seconds timeConstant{0.055};
    const double left = std::exp(-(elapsed / timeConstant));
    const View goal = goal_->view;
    const double levelsLeft = left * (view_.zoom.level - goal.zoom.level);
    const bool zoomed = std::abs(levelsLeft) < 0.002;
    const Zoom zoom = zoomed ? goal.zoom : Zoom{goal.zoom.level + levelsLeft};

    if (const auto pivot = goal_->pivot) {
        view_ = limited({placeAt(*pivot) + cellsIn(middle() - *pivot, zoom), zoom});
        if (zoomed) goal_.reset();
        return;
    }
    // However far off the goal is, it is never left more than a screen away.
    const Pixels away = glm::clamp(left * (view_.centre - goal.centre) * zoom.pixelsPerCell(),
                                   -pixelsOf(screen_), pixelsOf(screen_));
    view_ = limited({goal.centre + away / zoom.pixelsPerCell(), zoom});
    if (zoomed && std::abs(away.x) + std::abs(away.y) < 0.25) jumpTo(goal);
}

}  // namespace lifescope
