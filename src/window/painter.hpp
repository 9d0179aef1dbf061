#pragma once

#include "formats/picture.hpp"
#include "gl/program.hpp"
#include "viewer/frame_plan.hpp"
#include "viewer/viewer.hpp"

namespace lifescope {

/// Draws an engine's cells as a camera sees them: for the window, its minimap, pictures and films.
///
///     engine -> density image -> shade.frag (tone, heat, trail) -> screen.frag -> pixels
///
/// The first two steps are taken only when the cells or the squares in view have changed.
class Painter {
public:
    struct Subject {
        Engine& engine;
        Generations generation;
        Session::Revision revision;
        /// It need not be up to date. It sets the exposure.
        std::uint64_t population = 0;

        static Subject of(const Viewer& viewer) {
            return {viewer.session().engine(), viewer.session().generation(), viewer.shownRevision(),
                    viewer.vitals().population()};
        }
    };

    /// Must come before drawing, whenever anything has changed.
    void look(const Subject& subject, const Camera& camera);
    void look(Viewer& viewer) { look(Subject::of(viewer), viewer.camera()); }

    void drawOnWindow(const Look& look) { draw(look, nullptr); }
    /// The surface is good until the next call. It has the top row first, and may be larger than the screen.
    const gl::Surface& drawOffscreen(const Look& look);
    Picture picture(const Look& look);

private:
    struct Seen {
        FramePlan plan;
        Size screen;
        Grid grid;
        Generations generation;
        Session::Revision revision;
        std::uint64_t population = 0;
    };

    void reduce(Engine& engine, const FramePlan& plan);
    void shade(const Seen& now);
    /// With no surface, on the window.
    void draw(const Look& look, const gl::Surface* surface);

    std::optional<Seen> seen_;
    /// How many images in a row have been of generations of one parity.
    int sameParityRun_ = 0;
    DensityImage cpuImage_;
    std::optional<gl::Surface> densities_;
    std::optional<gl::Surface> shaded_;
    std::optional<gl::Surface> past_;
    std::optional<gl::Surface> offscreen_;
    gl::ProgramCache shade_{"shade.frag"};
    gl::ProgramCache screen_{"screen.frag"};
};

}  // namespace lifescope
