#pragma once

#include "cli/options.hpp"
#include "window/painter.hpp"

namespace lifescope {

/// Takes pictures of an engine for `run`, with the window's own painter on a headless context.
class Studio {
public:
    Studio(std::shared_ptr<gl::Context> context, Engine& engine, const Options& options);

    [[nodiscard]] Size filmSize() const;
    /// `progress` goes from 0 to 1 over the film. The camera follows the pattern smoothly.
    Picture filmFrame(Generations generation, double progress);

    /// Looks at a generation shortly before the still, so that the still has trails and activity.
    void glance(Generations generation);
    Picture still(Generations generation);

private:
    /// The grid, or on the infinite plane the pattern, with a margin.
    [[nodiscard]] Rect subject() const;
    void look(Generations generation, const Camera& camera);

    std::shared_ptr<gl::Context> context_;
    Engine& engine_;
    const Options& options_;
    Painter painter_;
    Session::Revision revision_;
    std::optional<Camera> filmCamera_;
};

}  // namespace lifescope
