#pragma once

#include "core/throttle.hpp"
#include "window/painter.hpp"
#include "window/widgets.hpp"

namespace lifescope {

/// The whole grid in a corner, while the view is a small part of it. Clicking it goes there.
class Minimap {
public:
    void show(Viewer& viewer, float bottom);

private:
    /// Asks for a new view, if it is time for one.
    void request(Viewer& viewer, const BigRect& whole);
    /// Paints the frame's view, if it has not been.
    void repaint(Viewer& viewer);

    Painter painter_;
    Throttle throttle_{0.02};
    std::optional<Pending<Seconds>> cost_;
    std::optional<RenderedView> painted_;
    Look look_;
    const gl::Surface* image_ = nullptr;
};

}  // namespace lifescope
