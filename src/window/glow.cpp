#include "window/glow.hpp"

#include "window/exposure.hpp"

namespace lifescope {

void Glow::update(const gl::Surface& image, const gl::Surface& exposure, const RenderedView& view) {
    const FramePlan& plan = view.plan;
    // One bilinear sample averages 2x2 texels.
    const Coordinate reduction = plan.pixelsPerTexel < 2 ? 2 : 1;
    const Rect target = Rect::at({}, plan.request.size).coarsened({reduction, reduction});
    const bool torus = view.camera.grid().wraps();
    const glm::vec2 wraps(torus && plan.x.count == plan.x.total, torus && plan.y.count == plan.y.total);
    gl::reserve(across_, target.size(), gl::r16f);
    gl::reserve(blurred_, target.size(), gl::r16f);

    for (const bool first : {true, false}) {
        const gl::Surface& source = first ? image : *across_;
        const gl::Program& program = programs_[channelsOf(view).flag("FIRST", first)];
        program.use();
        program.set("source", source, 0, first && reduction > 1 ? gl::Filter::linear : gl::Filter::nearest);
        program.set("exposureTexel", exposure, 1);
        program.set("sourceSize", glm::vec2(pixelsOf(first ? plan.request.size : target.size())));
        program.set("surfaceSize", source.extent());
        program.set("reduction", static_cast<float>(first ? reduction : 1));
        program.set("direction", glm::vec2(first, !first));
        program.set("wraps", wraps);
        (first ? across_ : blurred_)->draw(target);
    }
    layout_ = {1.0F / (static_cast<float>(reduction) * blurred_->extent()),
               (glm::vec2(pixelsOf(target.size())) - 0.5F) / blurred_->extent()};
}

}  // namespace lifescope
