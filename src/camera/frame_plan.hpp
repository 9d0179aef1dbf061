#pragma once

#include <vector>

#include "camera/camera.hpp"
#include "core/view_image.hpp"

namespace lifescope {

/// Which density image a camera needs, and how it lies on the screen. The image has at most about one texel
/// for each pixel, so that drawing costs what the screen costs.
///
/// Unless it is tiled, a torus shows each of its cells at most once: where the screen could hold more, the
/// picture is cut to the grid's size, and panning rolls the cells round within it.
struct FramePlan {
    /// Pixels that show an unbroken stretch of the grid.
    struct Span {
        Coordinate begin = 0;
        Coordinate end = 0;
        /// The place in the image of the first pixel's edge. The large numbers have been taken out of it in
        /// integers, so it is safe in a float.
        double texel = 0;
    };

    struct Axis {
        /// The image holds `count` squares from `first`, which is counted from the request's origin. On a
        /// torus they run on from the grid's last square, of `total`, to its first.
        Coordinate first = 0;
        Coordinate count = 0;
        Coordinate total = 0;
        /// One on each side of a seam. Other pixels show nothing.
        std::vector<Span> spans;
    };

    explicit FramePlan(const Camera& camera);

    /// What the spans' pixels are counted on. For hexagons it is larger than the camera's screen, and covers
    /// that when it is slanted about its middle.
    Pixels screen;
    Scale scale;
    double pixelsPerTexel;
    /// The texels are a whole number of pixels wide, and have been put on the pixels to keep them sharp.
    bool aligned;
    Axis x;
    Axis y;
    ViewRequest request;
};

}  // namespace lifescope
