#include "window/exposure.hpp"

namespace lifescope {

void Exposure::adapt(const gl::Surface& densities, const FramePlan& plan, float share) {
    meter_.use();
    meter_.set("densities", densities);
    meter_.set("imageShare", glm::vec2(pixelsOf(plan.request.size)) / densities.extent());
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
