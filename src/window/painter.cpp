#include "window/painter.hpp"

#include <glm/common.hpp>

#include <cmath>

#include "engines/gpu/gpu_engine.hpp"

namespace lifescope {
namespace {

/// Where an axis's first square was in the last image. On a torus, by the shorter way round.
double offsetInPast(const FramePlan::Axis& now, Scale scale, const FramePlan::Axis& past, Scale pastScale, const Grid& grid) {
    const Coordinate cells = now.first * scale.side() - past.first * pastScale.side();
    const double squares = static_cast<double>(cells) / static_cast<double>(pastScale.side());
    return grid.wraps() ? std::remainder(squares, static_cast<double>(past.total)) : squares;
}

}  // namespace

void Painter::look(Engine& engine, Generations generation, const Session::Revision& revision, const Camera& camera) {
    const Seen now{FramePlan(camera), camera.screen(), engine.grid(), generation, revision};
    if (!seen_ || seen_->revision != revision || !seen_->plan.sameImage(now.plan)) {
        reduce(engine, now.plan);
        shade(now);
    }
    seen_ = now;
}

void Painter::reduce(Engine& engine, const FramePlan& plan) {
    gl::reserve(densities_, plan.imageSize(), gl::r8);
    if (auto* onDevice = dynamic_cast<GpuEngine*>(&engine)) {
        for (const DensityPatch& patch : plan.patches) onDevice->reduce(patch, *densities_);
        return;
    }
    if (cpuImage_.size() != plan.imageSize()) cpuImage_ = DensityImage(plan.imageSize());
    for (const DensityPatch& patch : plan.patches) engine.reduce(patch, cpuImage_);
    densities_->upload(Rect::at({}, plan.imageSize()), cpuImage_.pixels().data());
}

void Painter::shade(const Seen& now) {
    const bool hasPast = seen_ && seen_->revision.leaps == now.revision.leaps && seen_->grid == now.grid;
    const Seen& past = hasPast ? *seen_ : now;
    const bool stepped = now.generation != past.generation;
    const bool flipped = (now.generation - past.generation).count % 2 == 1;
    // After a long run of one parity, what is remembered of the other is too old to compare with.
    const bool comparable = !flipped || sameParityRun_ < 3;
    if (stepped) sameParityRun_ = flipped ? 0 : std::min(sameParityRun_ + 1, 3);

    std::swap(shaded_, past_);
    gl::reserve(shaded_, now.plan.imageSize(), gl::rgba8, gl::Filter::linear);
    const FramePlan& plan = now.plan;
    const gl::Program& program = shade_[{}];
    program.use();
    program.set("densities", *densities_, 0);
    program.set("past", past_ ? *past_ : *densities_, 1);
    program.set("pastScale", static_cast<float>(std::exp2(plan.scale.level - past.plan.scale.level)));
    program.set("pastOffset", glm::vec2(offsetInPast(plan.x, plan.scale, past.plan.x, past.plan.scale, now.grid),
                                        offsetInPast(plan.y, plan.scale, past.plan.y, past.plan.scale, now.grid)));
    program.set("pastPeriod", now.grid.wraps() ? glm::vec2(past.plan.x.total, past.plan.y.total) : glm::vec2(0));
    program.set("pastSize", hasPast ? glm::vec2(pixelsOf(past.plan.imageSize())) : glm::vec2(0));
    // A new world is taken to be busy until it has been seen to be still.
    program.set("unknownHeat", hasPast ? 0.0F : 1.0F);
    // The larger a square, the more its changes cancel out.
    program.set("sensitivity", comparable ? std::min(1.6F * static_cast<float>(plan.scale.side()), 24.0F) : 0.0F);
    program.set("sameScale", plan.scale == past.plan.scale ? 1 : 0);
    program.set("parityFlipped", flipped ? 1 : 0);
    program.set("stepped", stepped ? 1 : 0);
    shaded_->draw(Rect::at({}, plan.imageSize()));
}

void Painter::draw(const Look& look, glm::vec2 rowOrder) {
    const FramePlan& plan = seen_->plan;
    const auto both = [&](double FramePlan::Axis::*member) { return glm::dvec2(plan.x.*member, plan.y.*member); };
    const Pixels screen = pixelsOf(seen_->screen);
    const Pixels gridSize = both(&FramePlan::Axis::gridEnd) - both(&FramePlan::Axis::gridBegin);
    // A torus's other copies dim as the whole of one comes into view.
    const double fill = std::max(gridSize.x / screen.x, gridSize.y / screen.y);
    const bool copies = seen_->grid.wraps() && surround_ == Surround::copies;
    const double outsideFade = copies ? 0.7 * (1 - glm::smoothstep(1.0, 1.5, fill)) : seen_->grid.wraps() && fill > 1.5 ? 0 : 1;

    const bool closeUp = plan.pixelsPerCell >= 1;
    const gl::Program& program = screen_[gl::Defines().value("CLOSE_UP", closeUp ? 1 : 0)];
    program.use();
    program.set("shaded", *shaded_);
    program.set("imageSize", glm::vec2(pixelsOf(plan.imageSize())));
    program.set("rowOrder", rowOrder);
    program.set("squaresPerPixel", static_cast<float>(plan.squaresPerPixel));
    program.set("start", glm::vec2(both(&FramePlan::Axis::start)));
    program.set("seam", glm::vec2(both(&FramePlan::Axis::seam)));
    program.set("perPeriod", glm::vec2(1.0 / both(&FramePlan::Axis::period)));
    program.set("jump", glm::vec2(both(&FramePlan::Axis::jump)));
    program.set("gridPixels", glm::vec4(both(&FramePlan::Axis::gridBegin), both(&FramePlan::Axis::gridEnd)));
    program.set("outsideFade", static_cast<float>(outsideFade));
    program.set("lineStrength", look.gridLines ? static_cast<float>(glm::smoothstep(5.0, 14.0, plan.pixelsPerCell)) : 0.0F);

    const Theme& theme = look.theme;
    program.set("background", theme.background);
    program.set("backdrop", theme.backdrop);
    program.set("settled", theme.settled);
    program.set("lively", theme.active);
    program.set("peak", theme.peak);
    program.set("trail", glm::mix(theme.background, theme.trail, look.trails ? 0.55F : 0.0F));
    program.set("line", glm::mix(theme.background, theme.text, 0.07F));
    program.set("heatRange", look.activity ? glm::vec2(0, 1) : glm::vec2(1, 0));
    gl::cover();
}

void Painter::drawOnWindow(const Look& look) {
    gl::bindWindowAsTarget(Rect::at({}, seen_->screen));
    draw(look, {seen_->screen.height, -1});
}

const gl::Surface& Painter::drawOffscreen(const Look& look) {
    gl::reserve(offscreen_, seen_->screen, gl::rgba8);
    offscreen_->bindAsTarget(Rect::at({}, seen_->screen));
    draw(look, {0, 1});
    return *offscreen_;
}

Picture Painter::picture(const Look& look) {
    Picture result{seen_->screen, std::vector<Picture::Pixel>(seen_->screen.area())};
    drawOffscreen(look).download(Rect::at({}, result.size), result.pixels.data());
    return result;
}

}  // namespace lifescope
