#pragma once

#include <glm/vec2.hpp>

#include <optional>

#include "camera/lattice.hpp"
#include "core/grid.hpp"
#include "core/units.hpp"

namespace lifescope {

/// A place on the screen, or a distance: in pixels from the top left.
using Pixels = glm::dvec2;

constexpr Pixels pixelsOf(Size size) {
    return {static_cast<double>(size.width), static_cast<double>(size.height)};
}

inline glm::dvec2 vectorOf(const BigSize& size) {
    return {size.width.toDouble(), size.height.toDouble()};
}

/// A place among the cells. The whole part is exact, so a view is as steady far out as at the origin.
struct Place {
    BigPoint cell;
    /// From 0 to 1.
    glm::dvec2 fraction{};

    static Place centreOf(const BigRect& cells);

    bool operator==(const Place&) const = default;
    [[nodiscard]] Place operator+(glm::dvec2 cells) const;
    [[nodiscard]] glm::dvec2 operator-(const Place& other) const;
};

/// A magnification: 2^level pixels a cell.
struct Zoom {
    double level = 0;

    static Zoom of(double pixelsPerCell);
    auto operator<=>(const Zoom&) const = default;
    [[nodiscard]] double pixelsPerCell() const;
};

/// How a zoom that would just fit is rounded down, since cells that are all one size look better.
enum class Rounding {
    none,
    /// To whole pixels a cell, if there is as much as one.
    wholePixels,
    /// To that, or to a power of two if less, unless it would waste much of the screen.
    evenIfClose,
    powerOfTwo,
};

/// The zoom at which so many cells are as large as they can be in so many pixels.
Zoom fittingZoom(const BigSize& cells, Pixels room, Rounding rounding);

/// What part of a grid the screen shows, and the glide to where it is wanted.
///
/// On a torus the camera does not wrap: it sees the plane tiled with copies of the grid.
class Camera {
public:
    static constexpr Zoom closest{6};

    struct View {
        Place centre;
        Zoom zoom;

        bool operator==(const View&) const = default;
    };

    Camera(const Grid& grid, Size screen) : grid_(grid), screen_(screen) {}

    [[nodiscard]] const Grid& grid() const { return grid_; }
    [[nodiscard]] Size screen() const { return screen_; }
    [[nodiscard]] const View& view() const { return view_; }
    [[nodiscard]] bool gliding() const { return goal_.has_value(); }
    void setGrid(const Grid& grid);
    void setScreen(Size screen);
    /// How much of the screen's right and bottom is hidden behind panels, for framing().
    void setCovered(Pixels covered) { covered_ = covered; }
    /// Whether a torus is repeated to fill the screen, or each of its cells shown once.
    [[nodiscard]] bool tiled() const { return tiled_; }
    void setTiled(bool tiled) { tiled_ = tiled; }
    [[nodiscard]] const Lattice& lattice() const { return lattice_; }
    void setLattice(const Lattice& lattice) { lattice_ = lattice; }

    [[nodiscard]] Pixels middle() const { return pixelsOf(screen_) / 2.0; }
    /// The middle of what is not covered.
    [[nodiscard]] Pixels focus() const;
    [[nodiscard]] Place placeAt(Pixels pixel) const;
    [[nodiscard]] BigPoint cellAt(Pixels pixel) const;
    [[nodiscard]] Pixels pixelOf(const Place& place) const;
    /// Where a grid's cell is on the screen's middle copy of it. On other topologies, where it is.
    [[nodiscard]] BigPoint nearestCopy(const BigPoint& cell) const;

    /// The view that shows the cells as large as they fit, but no larger than `limit`.
    [[nodiscard]] View framing(const BigRect& cells, Rounding rounding, Zoom limit = closest) const;
    /// The view that has the cells in the middle of what is not covered.
    [[nodiscard]] View centring(const BigRect& cells, Zoom zoom) const;

    void jumpTo(const View& view);
    void glideTo(const View& view);
    /// Moves the picture.
    void drag(Pixels distance);
    void glideBy(Pixels distance);
    /// Glides to a zoom, with the place under `pivot` held still.
    void zoomTo(Zoom zoom, Pixels pivot);
    /// The zoom that it has, or is gliding to.
    [[nodiscard]] Zoom aimedZoom() const { return goal_ ? goal_->view.zoom : view_.zoom; }
    /// Carries the glide on. Seconds::max() ends it.
    void animate(Seconds elapsed);

private:
    struct Goal {
        View view;
        std::optional<Pixels> pivot;
    };

    [[nodiscard]] Zoom limited(Zoom zoom) const;
    [[nodiscard]] View limited(const View& view) const;
    [[nodiscard]] glm::dvec2 cellsIn(Pixels distance, Zoom zoom) const {
        return lattice_.upright(distance) / zoom.pixelsPerCell();
    }

    Grid grid_;
    Lattice lattice_;
    Size screen_;
    Pixels covered_{};
    bool tiled_ = false;
    View view_;
    std::optional<Goal> goal_;
};

}  // namespace lifescope
