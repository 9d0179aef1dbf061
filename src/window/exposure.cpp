#include "window/exposure.hpp"

namespace lifescope {

gl::Defines channelsOf(const RenderedView& view) {
    return gl::Defines().code("ASH_AND_FIRE", view.rule.states == 2       ? "rg"
                                              : view.plan.scale.level > 0 ? "gr"
                                                                          : "aa");
}

void Exposure::adapt(const gl::Surface& densities, const RenderedView& view, float share) {
    const FramePlan& plan = view.plan;
    const gl::Program& meter = meters_[channelsOf(view).value("SIDE", samplers.width)];
    meter.use();
    meter.set("densities", densities);
    meter.set("imageShare", glm::vec2(pixelsOf(plan.request.size)) / densities.extent());
    sums_.draw(sums_.bounds());

    std::swap(now_, last_);
    summary_.use();
    summary_.set("meter", sums_, 0);
    summary_.set("last", last_, 1);
    summary_.set("adaptation", share);
    summary_.set("faintest", static_cast<float>(densityOf(plan.scale.level < 2 ? 1 : 3, plan.scale)) / 255);
    now_.draw(now_.bounds());
}

}  // namespace lifescope
