#include "viewer/camera.hpp"

#include <glm/common.hpp>

#include <cmath>

#include "core/density.hpp"

namespace lifescope {
namespace {

glm::dvec2 toVector(Point point) {
    return {static_cast<double>(point.x), static_cast<double>(point.y)};
}

}  // namespace

Place Place::centreOf(const Rect& cells) {
    return {cells.centre(), toVector({cells.width() % 2, cells.height() % 2}) / 2.0};
}

Place Place::operator+(glm::dvec2 cells) const {
    // A screen spans at most 2^62 cells; a drag far off it must not overflow.
    const glm::dvec2 sum = glm::clamp(fraction + cells, -0x1p61, 0x1p61);
    const glm::dvec2 whole = glm::floor(sum);
    return {cell + Point{static_cast<Coordinate>(whole.x), static_cast<Coordinate>(whole.y)}, sum - whole};
}

glm::dvec2 Place::operator-(const Place& other) const {
    return toVector(cell - other.cell) + (fraction - other.fraction);
}

Zoom Zoom::of(double pixelsPerCell) {
    return {std::log2(pixelsPerCell)};
}

double Zoom::pixelsPerCell() const {
    return std::exp2(level);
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
    return view_.centre + (pixel - middle()) / view_.zoom.pixelsPerCell();
}

Pixels Camera::pixelOf(const Place& place) const {
    return middle() + (place - view_.centre) * view_.zoom.pixelsPerCell();
}

Point Camera::nearestCopy(Point cell) const {
    return cell + view_.centre.cell - grid_.wrapped(view_.centre.cell);
}

Zoom Camera::limited(Zoom zoom) const {
    const Pixels screen = pixelsOf(screen_);
    Zoom furthest = Zoom::of(std::max(screen.x, screen.y) * 0x1p-62);
    if (grid_.finite()) {
        // Out to where the grid fills half the screen, and always to one pixel a cell.
        const Pixels fit = screen / pixelsOf(grid_.size);
        furthest =
            std::clamp(Zoom::of(std::min(fit.x, fit.y) / 2), Zoom{-1.0 * coarsestFiniteScale.level}, Zoom{0});
    }
    return std::clamp(zoom, furthest, closest);
}

Camera::View Camera::limited(View view) const {
    const Rect bounds = (grid_.wraps() ? Grid{} : grid_).bounds();
    const Point inside{std::clamp(view.centre.cell.x, bounds.left, bounds.right - 1),
                       std::clamp(view.centre.cell.y, bounds.top, bounds.bottom - 1)};
    if (inside.x != view.centre.cell.x) view.centre.fraction.x = 0.5;
    if (inside.y != view.centre.cell.y) view.centre.fraction.y = 0.5;
    return {{inside, view.centre.fraction}, limited(view.zoom)};
}

Camera::View Camera::framing(const Rect& cells, Zoom limit) const {
    const Pixels fit = 2.0 * focus() / glm::max(pixelsOf(cells.size()), 1.0);
    const double tightest = std::min(fit.x, fit.y);
    // Cells or squares that are all one size look better than a close fit.
    const double even = tightest >= 1 ? std::floor(tightest) : std::exp2(std::floor(std::log2(tightest)));
    const double pixelsPerCell = tightest >= 2 || even >= 0.85 * tightest ? even : 0.97 * tightest;
    return centring(cells, std::min(Zoom::of(pixelsPerCell), limit));
}

Camera::View Camera::centring(const Rect& cells, Zoom zoom) const {
    zoom = limited(zoom);
    const Place centre = Place::centreOf(cells.moved(nearestCopy({})));
    return {centre + (middle() - focus()) / zoom.pixelsPerCell(), zoom};
}

void Camera::jumpTo(const View& view) {
    view_ = limited(view);
    goal_.reset();
}

void Camera::glideTo(const View& view) {
    if (limited(view) != view_) goal_ = {limited(view), std::nullopt};
}

void Camera::drag(Pixels distance) {
    view_ = limited({view_.centre + -distance / view_.zoom.pixelsPerCell(), view_.zoom});
    if (goal_ && !goal_->pivot) goal_.reset();
}

void Camera::glideBy(Pixels distance) {
    const Place from = goal_ && !goal_->pivot ? goal_->view.centre : view_.centre;
    glideTo({from + -distance / view_.zoom.pixelsPerCell(), aimedZoom()});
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
        view_ = limited({placeAt(*pivot) + (middle() - *pivot) / zoom.pixelsPerCell(), zoom});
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
