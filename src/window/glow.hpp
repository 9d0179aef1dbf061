#pragma once

#include "gl/program.hpp"
#include "simulation/frame.hpp"

namespace lifescope {

/// The light of what is changing, spread over a few pixels, or close up over a few cells.
class Glow {
public:
    void update(const gl::Surface& image, const gl::Surface& exposure, const RenderedView& view);

    [[nodiscard]] const gl::Surface& surface() const { return *blurred_; }
    /// As shaders/screen.vert takes it.
    [[nodiscard]] glm::vec4 layout() const { return layout_; }

private:
    gl::ProgramCache programs_{"glow.frag"};
    std::optional<gl::Surface> across_;
    std::optional<gl::Surface> blurred_;
    glm::vec4 layout_{};
};

}  // namespace lifescope
