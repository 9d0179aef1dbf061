#pragma once

#include "formats/picture.hpp"
#include "gl/program.hpp"
#include "simulation/frame.hpp"
#include "viewer/look.hpp"

namespace lifescope {

/// Draws a frame's view: for the window, its minimap, pictures and films.
///
///     density image -> shade.frag (tone, heat, trail) -> screen.frag -> pixels
///
/// The first step is taken only when the image is a new one.
class Painter {
public:
    /// Takes up the view, if the frame has it. Returns what its image cost the engine, if that is new.
    Pending<Seconds> look(const Frame& frame, ViewId id);
    [[nodiscard]] bool hasLooked() const { return seen_.has_value(); }
    /// That of the last view.
    [[nodiscard]] Size screen() const { return seen_->camera.screen(); }

    /// Until it has looked, there is only the backdrop.
    void drawOnWindow(const Look& look) { draw(look, nullptr); }
    /// The surface is good until the next call. It has the top row first, and may be larger than the screen.
    const gl::Surface& drawOffscreen(const Look& look);
    Picture picture(const Look& look);

private:
    /// Null if it was on a device that has been reset.
    const gl::Surface* surfaceOf(const RenderedView& view);
    void shade(const RenderedView& now, const gl::Surface& densities);
    /// With no surface, on the window.
    void draw(const Look& look, const gl::Surface* surface);

    std::optional<RenderedView> seen_;
    /// It sets the exposure.
    double population_ = 0;
    /// How many images in a row have been of generations of one parity.
    int sameParityRun_ = 0;
    std::optional<gl::Surface> densities_;
    std::optional<gl::Surface> shaded_;
    std::optional<gl::Surface> past_;
    std::optional<gl::Surface> offscreen_;
    gl::ProgramCache shade_{"shade.frag"};
    gl::ProgramCache screen_{"screen.frag"};
};

}  // namespace lifescope
