#pragma once

#include "simulation/frame.hpp"

namespace lifescope {

struct FramingOptions {
    /// Open on the whole pattern, even if its cells are then too small to see.
    bool fit = false;
    /// A terminal's dots are only right at powers of two.
    enum class Zooming { smoothly, inOctaves } zooming = Zooming::smoothly;
    /// The zoom at which cells can be seen living.
    Zoom closeUp{2};
    /// To open on, whatever the world.
    std::optional<Camera::View> view;
};

/// Aims the camera: where the user sends it, and at the pattern. For that it needs the pattern's extent, so
/// it holds each wish until a frame brings one.
class Framing {
public:
    Framing(Camera& camera, FramingOptions options) : camera_(camera), options_(std::move(options)) {}

    void zoomBy(double levels, Pixels pivot);
    /// By an eighth of the screen.
    void pan(Pixels direction);
    void drag(Pixels distance);

    /// Glides until the cells can be seen clearly, with some of what is around them.
    void flyTo(const BigRect& cells);
    void fit() { wish_ = Wish::fit; }
    /// Shows the world as it should first be seen. A new one is, without asking.
    void frameAfresh() { wish_ = Wish::afresh; }
    void setFollowing(bool following) { following_ = following; }
    [[nodiscard]] bool following() const { return following_; }

    /// Whether a wish is waiting for an extent.
    [[nodiscard]] bool waiting() const { return wish_ != Wish::none; }
    /// Call with every frame.
    void keepUp(const Frame& frame);
    void animate(Seconds elapsed);

private:
    enum class Wish { none, fit, afresh };

    [[nodiscard]] bool smooth() const { return options_.zooming == FramingOptions::Zooming::smoothly; }
    [[nodiscard]] Camera::View viewOf(const BigRect& cells, Zoom limit) const;
    [[nodiscard]] Camera::View fittingView(const BigRect& extent) const;
    void follow(const Frame& frame);

    Camera& camera_;
    FramingOptions options_;
    Wish wish_ = Wish::afresh;
    bool following_ = false;
    /// As of the last frame.
    Revision revision_;
};

}  // namespace lifescope
