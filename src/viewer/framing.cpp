#include "viewer/framing.hpp"

#include <glm/common.hpp>

#include <cmath>

namespace lifescope {
namespace {

/// To grow into.
BigRect withRoom(const BigRect& cells) {
    return cells.widened({cells.width() / 10, cells.height() / 10});
}

}  // namespace

void Framing::zoomBy(double levels, Pixels pivot) {
    // Land on half levels, so that every other notch of the wheel makes cells a whole number of pixels.
    double level = camera_.aimedZoom().level + levels;
    if (!smooth())
        level = levels > 0 ? std::ceil(level) : std::floor(level);
    else if (std::abs(levels) >= 0.5)
        level = std::round(2 * level) / 2;
    camera_.zoomTo({level}, following_ ? pixelsOf(camera_.screen()) / 2.0 : pivot);
}

void Framing::pan(Pixels direction) {
    following_ = false;
    const Pixels screen = pixelsOf(camera_.screen());
    camera_.glideBy(-direction * std::ceil(std::min(screen.x, screen.y) / 8));
}

void Framing::drag(Pixels distance) {
    following_ = false;
    camera_.drag(distance);
}

void Framing::flyTo(const BigRect& cells) {
    following_ = false;
    camera_.glideTo(viewOf(cells.widened({cells.width() / 2, cells.height() / 2}),
                           {std::min(options_.closeUp.level + 2, Camera::closest.level)}));
}

void Framing::animate(Seconds elapsed) {
    camera_.animate(smooth() ? elapsed : Seconds::max());
}

Camera::View Framing::viewOf(const BigRect& cells, Zoom limit) const {
    return camera_.framing(cells, smooth() ? Rounding::evenIfClose : Rounding::powerOfTwo, limit);
}

Camera::View Framing::fittingView(const BigRect& extent) const {
    const Zoom limit{std::min(options_.closeUp.level * 2, Camera::closest.level)};
    const Grid& grid = camera_.grid();
    // A grid that is small enough to see whole is the better frame for whatever is in it.
    if (grid.finite())
        if (Camera::View whole = viewOf(grid.bounds(), Camera::closest); whole.zoom >= options_.closeUp)
            return whole;
    if (extent.empty()) return viewOf(Rect::centred(grid.size), limit);
    // A terminal has too few dots to spare any.
    return viewOf(smooth() ? grid.clipped(withRoom(extent)) : extent, limit);
}

void Framing::follow(const Frame& frame) {
    if (frame.extent.empty()) return;
    // Never closer than the user has chosen.
    const Camera::View view = viewOf(withRoom(frame.extent), camera_.aimedZoom());
    // A glide would never catch a pattern that crosses the screen between two frames.
    const Pixels off = glm::abs(camera_.pixelOf(view.centre) / pixelsOf(camera_.screen()) - 0.5);
    const bool moving = frame.revision.cells != revision_.cells && frame.revision.edits == revision_.edits;
    std::max(off.x, off.y) > 0.25 && moving ? camera_.jumpTo(view) : camera_.glideTo(view);
}

void Framing::keepUp(const Frame& frame) {
    // A terminal's dots are too coarse for hexagons.
    camera_.setLattice(smooth() ? Lattice::of(frame.rule) : Lattice{});
    if (camera_.grid() != frame.grid) {
        // A camera far along a torus's copies would be lost on another grid.
        camera_.jumpTo({{camera_.grid().wrapped(camera_.view().centre.cell)}, camera_.view().zoom});
        camera_.setGrid(frame.grid);
        frameAfresh();
    }
    // A reseed, a clearing or a change of rule should leave the view alone.
    if (frame.revision.arrivals != revision_.arrivals) frameAfresh();

    if (frame.examined && frame.extentIsCurrent) {
        const Wish wish = std::exchange(wish_, Wish::none);
        if (wish == Wish::fit) camera_.glideTo(fittingView(frame.extent));
        if (wish == Wish::afresh && options_.view && frame.revision.worlds == 0) {
            camera_.jumpTo(*options_.view);
        } else if (wish == Wish::afresh) {
            const Camera::View view =
                fittingView(frame.soup && frame.grid.finite() ? BigRect(frame.grid.bounds()) : frame.extent);
            // From far off, only a uniform soup has nothing to show at first.
            const bool tooFar = frame.soup && frame.soup->soup.kind == SoupKind::uniform && !options_.fit &&
                                view.zoom < options_.closeUp;
            camera_.jumpTo(tooFar ? camera_.centring({}, options_.closeUp) : view);
        }
        if (following_) follow(frame);
    }
    revision_ = frame.revision;
}

}  // namespace lifescope
