#pragma once

#include <vector>

#include "core/density.hpp"
#include "viewer/camera.hpp"

namespace lifescope {

/// Which density image a camera needs, and how it lies on the screen. The image has at most about one texel
/// for each pixel, so that drawing costs what the screen costs.
struct FramePlan {
    /// One axis, in squares of the plan's scale. The large numbers are taken out here, in integers, so
    /// that what is left is safe in a float.
    struct Axis {
        /// The image holds `count` squares from `first`. On a torus they run on from the grid's last square,
        /// of `total`, to its first.
        Coordinate first = 0;
        Coordinate count = 0;
        Coordinate total = 0;

        /// Where the screen's edge is, counted from `first`.
        double start = 0;
        /// On a torus: the first seam after `first`, the distance between seams, and what crossing one adds to
        /// a place in the image. The last square may be only partly in the grid, so none need be whole.
        double seam = 0;
        double period = 0;
        double jump = 0;

        /// The pixels that show the grid; on a torus, its middle copy.
        double gridBegin = 0;
        double gridEnd = 0;

        /// The texel at a distance from the screen's edge.
        [[nodiscard]] Coordinate texelAt(double squares) const;
    };

    explicit FramePlan(const Camera& camera);

    [[nodiscard]] Size imageSize() const { return {x.count, y.count}; }
    /// Whether the two would fill their images alike.
    [[nodiscard]] bool sameImage(const FramePlan& other) const { return patches == other.patches; }

    double pixelsPerCell;
    Scale scale;
    double squaresPerPixel;
    Axis x;
    Axis y;
    std::vector<DensityPatch> patches;
};

}  // namespace lifescope
