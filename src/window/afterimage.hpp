#pragma once

#include "gl/program.hpp"
#include "simulation/frame.hpp"
#include "viewer/look.hpp"

namespace lifescope {

/// A view's densities with their recent past: trails, and how lately each square changed. It is kept only for
/// what is on the screen, and follows pans and zooms. shaders/afterimage.frag has its channels.
class Afterimage {
public:
    void update(const RenderedView& view, const gl::Surface& densities, const Look& look);
    void forget() { last_.reset(); }

    [[nodiscard]] const gl::Surface& surface() const { return *now_; }
    /// The one before, if it was of the same squares at an earlier generation.
    [[nodiscard]] const gl::Surface* earlier() const { return follows_ ? &*past_ : nullptr; }

    /// Whether cells this large take their neighbours into account, which is not worth its cost for smaller
    /// ones.
    static bool seesNeighbours(const FramePlan& plan) { return plan.pixelsPerTexel >= 2; }

private:
    std::optional<RenderedView> last_;
    bool follows_ = false;
    /// Fading that has been due, and was too little for eight bits.
    glm::dvec2 unfaded_{};
    std::optional<gl::Surface> now_;
    std::optional<gl::Surface> past_;
    /// A texel for each state.
    std::optional<gl::Surface> palette_;
    gl::ProgramCache programs_{"afterimage.frag"};
};

}  // namespace lifescope
