#pragma once

#include "cli/options.hpp"
#include "window/painter.hpp"

namespace lifescope {

/// Takes pictures of a simulation for `run`, with the window's own painter on a headless context.
class OffscreenView {
public:
    /// Refuses if there is no GL.
    OffscreenView(Simulation& simulation, EngineFactory& factory, const Options& options);
    OffscreenView(const OffscreenView&) = delete;
    OffscreenView& operator=(const OffscreenView&) = delete;
    ~OffscreenView() { factory_.beforeRenewal({}); }

    [[nodiscard]] Size filmSize() const;
    /// `progress` goes from 0 to 1 over the film. The camera follows the pattern smoothly.
    Picture filmFrame(double progress);

    /// Looks at a generation shortly before the still, so that the still has trails and age.
    void glance() {
        look(stillCamera(), [](Painter&) {});
    }
    Picture still() { return picture(stillCamera()); }

private:
    [[nodiscard]] Lattice lattice() const { return Lattice::of(simulation_.latest()->rule); }
    [[nodiscard]] const Grid& grid() const { return simulation_.latest()->grid; }
    /// The grid, or on the infinite plane the pattern, with a margin.
    BigRect subject();
    [[nodiscard]] Camera cameraOn(Size screen) const;
    Camera stillCamera();
    void leadTour(Camera& camera);
    /// Of a film's frame.
    [[nodiscard]] Seconds framePeriod() const { return Seconds{1.0 / options_.run.frameRate.perSecond}; }
    /// Shows the painter the view and then uses it; afresh, if the device is reset.
    void look(const Camera& camera, const std::function<void(Painter&)>& use);
    Picture picture(const Camera& camera);

    Simulation& simulation_;
    EngineFactory& factory_;
    const Options& options_;
    std::optional<Painter> painter_;
    std::optional<Camera> filmCamera_;
    std::optional<Tour> tour_;
};

}  // namespace lifescope
