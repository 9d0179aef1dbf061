#pragma once

#include "viewer/ration.hpp"
#include "window/painter.hpp"
#include "window/widgets.hpp"

namespace lifescope {

/// The selection's outline, and the stamp's ghost under the cursor.
void showEditing(Viewer& viewer);

/// The whole grid in a corner, while the view is a small part of it. Clicking it goes there.
class Minimap {
public:
    void show(Viewer& viewer, float bottom);

private:
    void repaint(Viewer& viewer, const Rect& whole, Size size);

    Painter painter_;
    Ration ration_{0.02};
    std::optional<Pending<Seconds>> cost_;
    std::optional<Camera> camera_;
    const gl::Surface* image_ = nullptr;
    Session::Revision revision_;
    Look look_;
    /// On the infinite plane, the pattern's extent when last looked at.
    Rect extent_;
};

}  // namespace lifescope
