#include "window/painter.hpp"

#include <glm/common.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <cmath>

#include "engines/gpu/gpu_engine.hpp"

namespace lifescope {
namespace {

/// Where the image's first square was in the last image. On a torus, by the way round that makes the two
/// images overlap most.
glm::dvec2 offsetInPast(const FramePlan& now, const FramePlan& past, const Grid& grid) {
    const auto firstCell = [](const FramePlan& plan) {
        const BigPoint square = plan.request.origin + Point{plan.x.first, plan.y.first};
        return Place{{square.x * plan.scale.side(), square.y * plan.scale.side()}};
    };
    const auto pastSide = static_cast<double>(past.scale.side());
    const glm::dvec2 offset = (firstCell(now) - firstCell(past)) / pastSide;
    if (!grid.wraps()) return offset;
    const glm::dvec2 centred =
        (pixelsOf(past.request.size) -
         pixelsOf(now.request.size) * (static_cast<double>(now.scale.side()) / pastSide)) /
        2.0;
    const glm::dvec2 lap = pixelsOf({past.x.total, past.y.total});
    return offset - lap * glm::round((offset - centred) / lap);
}

/// As shaders/shade.frag numbers them.
enum class Difference { newWorld, sameGeneration, newScale, evenStep, oddStep };

glm::vec2 floatsOf(Size size) {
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

Pending<Seconds> Painter::look(const Frame& frame, ViewId id) {
    const RenderedView* view = frame.view(id);
    const bool isNew = view != nullptr && (!seen_ || seen_->image != view->image);
    const gl::Surface* densities = isNew ? surfaceOf(*view) : nullptr;
    if (densities != nullptr) shade(*view, *densities);
    if (densities != nullptr || (view != nullptr && !isNew)) seen_ = *view;
    population_ = frame.population.toDouble();
    return densities != nullptr ? view->image->cost : Pending<Seconds>::of({});
}

const gl::Surface* Painter::surfaceOf(const RenderedView& view) {
    if (const auto* image = dynamic_cast<const SurfaceImage*>(view.image->onDevice.get()))
        return image->resetsBefore == gl::resetCount() ? &*image->surface : nullptr;
    gl::reserve(densities_, view.plan.request.size, gl::r8);
    densities_->upload(Rect::at({}, view.plan.request.size), view.image->inMemory.pixels().data());
    return &*densities_;
}

void Painter::shade(const RenderedView& now, const gl::Surface& densities) {
    const Grid& grid = now.camera.grid();
    const bool hasPast = seen_ && seen_->revision.leaps == now.revision.leaps && seen_->camera.grid() == grid;
    const RenderedView& past = hasPast ? *seen_ : now;
    const bool stepped = now.generation != past.generation;
    const bool flipped = (now.generation - past.generation).odd();
    // After a long run of one parity, what is remembered of the other is too old to compare with.
    const bool comparable = !flipped || sameParityRun_ < 3;
    if (stepped) sameParityRun_ = flipped ? 0 : std::min(sameParityRun_ + 1, 3);

    std::swap(shaded_, past_);
    gl::reserve(shaded_, now.plan.request.size, gl::rgba8);
    const FramePlan& plan = now.plan;
    const Difference difference = !hasPast                        ? Difference::newWorld
                                  : plan.scale != past.plan.scale ? Difference::newScale
                                  : !stepped                      ? Difference::sameGeneration
                                  : flipped                       ? Difference::oddStep
                                                                  : Difference::evenStep;
    const gl::Program& program = shade_[gl::Defines().value("CHANGE", static_cast<int>(difference))];
    program.use();
    program.set("densities", densities, 0);
    if (hasPast) program.set("past", *past_, 1);
    program.set("pastSurfaceSize", floatsOf((hasPast ? past_ : shaded_)->size()));
    program.set("imageSize", floatsOf(plan.request.size));
    program.set("densitiesSize", floatsOf(densities.size()));
    program.set("pastScale", static_cast<float>(std::exp2(plan.scale.level - past.plan.scale.level)));
    program.set("pastOffset", glm::vec2(offsetInPast(plan, past.plan, grid)));
    program.set("pastSize", floatsOf(past.plan.request.size));
    // The larger a square, the more its changes cancel out.
    program.set("sensitivity",
                comparable ? std::min(1.6F * static_cast<float>(plan.scale.side()), 24.0F) : 0.0F);
    shaded_->draw(Rect::at({}, plan.request.size));
}

void Painter::draw(const Look& look, const gl::Surface* surface) {
    const Size screen = seen_ ? this->screen() : Size{};
    const auto bindTarget = [&](const Rect& pixels) {
        if (surface != nullptr) return surface->bindAsTarget(pixels);
        gl::bindWindowAsTarget(
            {pixels.left, screen.height - pixels.bottom, pixels.right, screen.height - pixels.top});
    };
    bindTarget(Rect::at({}, screen));
    glClearBufferfv(GL_COLOR, 0, glm::value_ptr(glm::vec4(look.theme.backdrop, 1)));
    if (!seen_) return;

    const FramePlan& plan = seen_->plan;
    const bool cells = plan.scale.level == 0 && plan.pixelsPerTexel >= 1;
    const double lines = look.gridLines ? glm::smoothstep(5.0, 14.0, plan.pixelsPerTexel) : 0;
    const gl::Program& program = screen_[definesFor(look)
                                             .value("CELLS", cells ? 1 : 0)
                                             .value("FAR", plan.scale.side() >= 32 ? 1 : 0)
                                             .value("ALIGNED", plan.aligned ? 1 : 0)
                                             .value("LINES", lines > 0 ? 1 : 0)];
    program.use();
    program.set("shaded", *shaded_, 0, plan.aligned ? gl::Filter::nearest : gl::Filter::linear);
    program.set("imageSize", floatsOf(plan.request.size));
    program.set("surfaceSize", floatsOf(shaded_->size()));
    program.set("cellPixels", static_cast<float>(plan.pixelsPerTexel));
    program.set("gridLines", static_cast<float>(lines));
    // In a world too empty to light more than a few pixels, true densities would all be too faint to find.
    const double cellsPerPixel = population_ / static_cast<double>(screen.area());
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
    gl::reserve(offscreen_, screen(), gl::rgba8);
    draw(look, &*offscreen_);
    return *offscreen_;
}

Picture Painter::picture(const Look& look) {
    Picture result{screen(), std::vector<Picture::Pixel>(screen().area())};
    drawOffscreen(look).download(Rect::at({}, result.size), result.pixels.data());
    return result;
}

}  // namespace lifescope
