#pragma once

#include "formats/picture.hpp"
#include "window/afterimage.hpp"
#include "window/exposure.hpp"
#include "window/glow.hpp"

namespace lifescope {

/// The passing of time, for what changes smoothly.
struct Timing {
    /// Since the last look. By default, everything has had time to settle.
    Seconds elapsed = forever;
    /// How long one generation takes to fade into the next.
    Seconds fade{};
};

/// Draws a frame's view: for the window, its minimap, pictures and films.
///
///     densities -> Afterimage -> screen.frag -> pixels
///               -> Exposure -> Glow -^
///
/// All but the last step are taken only when there is a new image, and only if the look needs them.
class Painter {
public:
    /// Takes up the view, if the frame has it. Returns what its image cost the engine, if that is new.
    Pending<Seconds> look(const Frame& frame, ViewId id, const Look& look, const Timing& timing = {});
    [[nodiscard]] bool hasLooked() const { return seen_.has_value(); }
    /// That of the last view.
    [[nodiscard]] Size screen() const { return seen_->camera.screen(); }

    /// Until it has looked, there is only the backdrop.
    void drawOnWindow() { draw(nullptr); }
    /// The surface is good until the next call. It has the top row first, and may be larger than the screen.
    const gl::Surface& drawOffscreen();
    Picture picture();

private:
    /// Null if it was on a device that has been reset.
    const gl::Surface* surfaceOf(const RenderedView& view);
    void develop(const RenderedView& view, const gl::Surface& densities, Seconds elapsed);
    [[nodiscard]] float linesStrength() const;
    const gl::Program& useScreenProgram();
    /// With no surface, on the window.
    void draw(const gl::Surface* surface);

    std::optional<RenderedView> seen_;
    Look look_;
    Seconds sinceImage_{};
    /// How far the latest generation has faded in, from 0 to 1.
    float faded_ = 1;

    std::optional<gl::Surface> uploaded_;
    Afterimage afterimage_;
    Exposure exposure_;
    Glow glow_;
    /// The afterimage, or else the densities themselves.
    const gl::Surface* image_ = nullptr;
    bool hasAfterimage_ = false;
    std::optional<gl::Surface> offscreen_;
    gl::ProgramCache screen_{"screen.frag"};
};

}  // namespace lifescope
