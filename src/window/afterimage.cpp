#include "window/afterimage.hpp"

#include <glm/common.hpp>
#include <glm/gtc/type_precision.hpp>

#include <cmath>

#include "viewer/palette.hpp"

namespace lifescope {
namespace {

/// Where the image's first square was in the last image. On a torus, by the way round that makes the two
/// images overlap most.
glm::dvec2 offsetInPast(const FramePlan& now, const FramePlan& past, const Grid& grid) {
    const auto firstCell = [](const FramePlan& plan) {
        const BigPoint square = plan.request.origin + Point{plan.x.first, plan.y.first};
        return Place{{square.x << plan.scale.level, square.y << plan.scale.level}};
    };
    const double pastSide = std::exp2(past.scale.level);
    const glm::dvec2 offset = (firstCell(now) - firstCell(past)) / pastSide;
    if (!grid.wraps()) return offset;
    const double ratio = std::exp2(now.scale.level) / pastSide;
    const glm::dvec2 centred = (pixelsOf(past.request.size) - pixelsOf(now.request.size) * ratio) / 2.0;
    const glm::dvec2 lap = pixelsOf({past.x.total, past.y.total});
    return offset - lap * glm::round((offset - centred) / glm::max(lap, 1.0));
}

}  // namespace

void Afterimage::update(const RenderedView& view, const gl::Surface& densities, const Look& look) {
    const Effects& effects = look.effects;
    const bool hasStates = view.rule.states > 2;
    const FramePlan& plan = view.plan;
    const bool hasPast =
        last_ && last_->revision.leaps == view.revision.leaps && last_->camera.grid() == view.camera.grid();
    const RenderedView& past = hasPast ? *last_ : view;
    const double stepped = past.generation.until(view.generation).nearest<int>();
    follows_ = stepped > 0 && past.plan.request == plan.request;

    if (stepped > 0)
        unfaded_ +=
            255.0 * glm::dvec2(1.0 / std::max(effects.trailFrames, 1), stepped / Effects::generationsOfYouth);
    glm::vec2 fading = glm::floor(unfaded_) / 255.0;
    unfaded_ = glm::fract(unfaded_);
    // Magnified, a trail would cover the cells with tiles.
    if (plan.scale.level < past.plan.scale.level) fading.x = 1;

    std::swap(now_, past_);
    gl::reserve(now_, plan.request.size, gl::rgba8);
    const gl::Program& program = programs_[gl::Defines()
                                               .flag("STATES", hasStates)
                                               .flag("PAST", hasPast)
                                               .flag("CELLS", plan.scale.level == 0)
                                               .flag("NEIGHBOURS", seesNeighbours(plan))];
    if (hasStates) {
        std::vector<glm::u8vec4> colours;
        colours.reserve(view.rule.states);
        for (int state = 0; state < view.rule.states; ++state)
            colours.emplace_back(glm::round(255.0F * colourOf(state, view.rule, look.theme)), 255);
        gl::reserve(palette_, {Rule::mostStates, 1}, gl::rgba8);
        palette_->upload({0, 0, view.rule.states, 1}, colours.data());
    }
    program.use();
    if (hasStates) program.set("palette", *palette_, 2);
    program.set("densities", densities, 0,
                seesNeighbours(plan) && !hasStates ? gl::Filter::linear : gl::Filter::nearest);
    if (hasPast) program.set("past", *past_, 1);
    program.set("pastSurfaceSize", (hasPast ? past_ : now_)->extent());
    program.set("imageSize", glm::vec2(pixelsOf(plan.request.size)));
    program.set("densitiesSize", densities.extent());
    program.set("pastScale",
                static_cast<float>(std::exp2(std::clamp(plan.scale.level - past.plan.scale.level, -30, 30))));
    program.set("pastOffset",
                glm::vec2(glm::clamp(offsetInPast(plan, past.plan, view.camera.grid()), -1e9, 1e9)));
    program.set("pastSize", glm::vec2(pixelsOf(past.plan.request.size)));
    program.set("fading", fading);
    now_->draw(Rect::at({}, plan.request.size));
    last_ = view;
    last_->image.reset();
}

}  // namespace lifescope
