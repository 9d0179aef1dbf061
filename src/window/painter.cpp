#include "window/painter.hpp"

#include <glm/common.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <cmath>

#include "engines/gpu/gpu_engine.hpp"

namespace lifescope {
namespace {

/// Where an axis's first square was in the last image. On a torus, by the way round that makes the two
/// images overlap most.
double offsetInPast(const FramePlan::Axis& now, Scale scale, const FramePlan::Axis& past, Scale pastScale,
                    const Grid& grid) {
    const auto inPastSquares = [&](Coordinate cells) {
        return static_cast<double>(cells) / static_cast<double>(pastScale.side());
    };
    const double offset = inPastSquares(now.first * scale.side() - past.first * pastScale.side());
    if (!grid.wraps()) return offset;
    const double centred = (static_cast<double>(past.count) - inPastSquares(now.count * scale.side())) / 2;
    return centred + std::remainder(offset - centred, static_cast<double>(past.total));
}

/// As shaders/shade.frag numbers them.
enum class Change { newWorld, sameGeneration, newScale, evenStep, oddStep };

glm::vec2 vectorOf(Size size) {
    return pixelsOf(size);
}

gl::Defines definesFor(const Look& look) {
    const auto hex = [](Colour colour) {
        const glm::ivec3 bytes = glm::round(colour * 255.0F);
        return bytes[0] << 16 | bytes[1] << 8 | bytes[2];
    };
    const Theme& theme = look.theme;
    return gl::Defines()
        .value("ACTIVITY", look.activity ? 1 : 0)
        .value("BACKGROUND", hex(theme.background))
        .value("SETTLED", hex(theme.settled))
        .value("ACTIVE", hex(theme.active))
        .value("PEAK", hex(theme.peak))
        .value("TRAIL", hex(glm::mix(theme.background, theme.trail, look.trails ? 0.55F : 0.0F)))
        .value("LINE", hex(glm::mix(theme.background, theme.text, 0.07F)));
}

}  // namespace

void Painter::look(const Subject& subject, const Camera& camera) {
    const Seen now{FramePlan(camera),  camera.screen(),  subject.engine.grid(),
                   subject.generation, subject.revision, subject.population};
    if (!seen_ || seen_->revision != now.revision || !seen_->plan.sameImage(now.plan)) {
        reduce(subject.engine, now.plan);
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
    gl::reserve(shaded_, now.plan.imageSize(), gl::rgba8);
    const FramePlan& plan = now.plan;
    const Change change = !hasPast                        ? Change::newWorld
                          : plan.scale != past.plan.scale ? Change::newScale
                          : !stepped                      ? Change::sameGeneration
                          : flipped                       ? Change::oddStep
                                                          : Change::evenStep;
    const gl::Program& program = shade_[gl::Defines().value("CHANGE", static_cast<int>(change))];
    program.use();
    program.set("densities", *densities_, 0);
    if (hasPast) program.set("past", *past_, 1);
    program.set("pastSurfaceSize", vectorOf((hasPast ? past_ : shaded_)->size()));
    program.set("imageSize", vectorOf(plan.imageSize()));
    program.set("densitiesSize", vectorOf(densities_->size()));
    program.set("pastScale", static_cast<float>(std::exp2(plan.scale.level - past.plan.scale.level)));
    program.set("pastOffset",
                glm::vec2(offsetInPast(plan.x, plan.scale, past.plan.x, past.plan.scale, now.grid),
                          offsetInPast(plan.y, plan.scale, past.plan.y, past.plan.scale, now.grid)));
    program.set("pastSize", vectorOf(past.plan.imageSize()));
    // The larger a square, the more its changes cancel out.
    program.set("sensitivity",
                comparable ? std::min(1.6F * static_cast<float>(plan.scale.side()), 24.0F) : 0.0F);
    shaded_->draw(Rect::at({}, plan.imageSize()));
}

void Painter::draw(const Look& look, const gl::Surface* surface) {
    const FramePlan& plan = seen_->plan;
    const Size screen = seen_->screen;
    const auto bindTarget = [&](const Rect& pixels) {
        if (surface != nullptr) return surface->bindAsTarget(pixels);
        gl::bindWindowAsTarget(
            {pixels.left, screen.height - pixels.bottom, pixels.right, screen.height - pixels.top});
    };
    bindTarget(Rect::at({}, screen));
    glClearBufferfv(GL_COLOR, 0, glm::value_ptr(glm::vec4(look.theme.backdrop, 1)));

    const bool cells = plan.scale.level == 0 && plan.pixelsPerTexel >= 1;
    const double lines = look.gridLines ? glm::smoothstep(5.0, 14.0, plan.pixelsPerTexel) : 0;
    const gl::Program& program = screen_[definesFor(look)
                                             .value("CELLS", cells ? 1 : 0)
                                             .value("FAR", plan.scale.side() >= 32 ? 1 : 0)
                                             .value("ALIGNED", plan.aligned ? 1 : 0)
                                             .value("LINES", lines > 0 ? 1 : 0)];
    program.use();
    program.set("shaded", *shaded_, 0, plan.aligned ? gl::Filter::nearest : gl::Filter::linear);
    program.set("imageSize", vectorOf(plan.imageSize()));
    program.set("surfaceSize", vectorOf(shaded_->size()));
    program.set("cellPixels", static_cast<float>(plan.pixelsPerTexel));
    program.set("gridLines", static_cast<float>(lines));
    // In a world too empty to light more than a few pixels, true densities would all be too faint to find.
    const double cellsPerPixel = static_cast<double>(seen_->population) / static_cast<double>(screen.area());
    program.set("lift", static_cast<float>(glm::mix(1.0, 0.3, glm::smoothstep(0.001, 0.05, cellsPerPixel))));
    for (const FramePlan::Span& rows : plan.y.spans) {
        for (const FramePlan::Span& columns : plan.x.spans) {
            const Rect pixels{columns.begin, rows.begin, columns.end, rows.end};
            const glm::dvec2 first{columns.texel, rows.texel};
            const glm::dvec2 last = first + pixelsOf(pixels.size()) / plan.pixelsPerTexel;
            // The window's rows run upwards.
            program.set("corners", surface != nullptr ? glm::vec4(first, last)
                                                      : glm::vec4(first.x, last.y, last.x, first.y));
            bindTarget(pixels);
            gl::cover();
        }
    }
}

const gl::Surface& Painter::drawOffscreen(const Look& look) {
    gl::reserve(offscreen_, seen_->screen, gl::rgba8);
    draw(look, &*offscreen_);
    return *offscreen_;
}

Picture Painter::picture(const Look& look) {
    Picture result{seen_->screen, std::vector<Picture::Pixel>(seen_->screen.area())};
    drawOffscreen(look).download(Rect::at({}, result.size), result.pixels.data());
    return result;
}

}  // namespace lifescope
