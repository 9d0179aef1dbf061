#include "window/painter.hpp"

#include <glm/common.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <cmath>

#include "engines/gpu/gpu_engine.hpp"

namespace lifescope {
namespace {

gl::Defines definesFor(const Theme& theme, const RenderedView& view) {
    const auto hex = [](Colour colour) {
        const glm::ivec3 bytes = glm::round(colour * 255.0F);
        return bytes[0] << 16 | bytes[1] << 8 | bytes[2];
    };
    return channelsOf(view)
        .value("BACKGROUND", hex(theme.background))
        .value("SETTLED", hex(theme.settled))
        .value("ACTIVE", hex(theme.active))
        .value("PEAK", hex(theme.peak))
        .value("TRAIL", hex(theme.trail))
        .value("YOUNG", hex(theme.young))
        .value("LINE", hex(glm::mix(theme.background, theme.text, 0.07F)));
}

/// The last digit of the coordinate that the image's first texel would have, by the cells of this span.
float cellOfTen(const BigInteger& origin, const FramePlan::Axis& axis, const FramePlan::Span& span,
                const FramePlan& plan) {
    const double middle = span.texel + static_cast<double>(span.end - span.begin) / plan.pixelsPerTexel / 2;
    const bool pastTheSeam =
        axis.total != 0 && static_cast<double>(axis.first) + middle >= static_cast<double>(axis.total);
    return static_cast<float>(modulo(origin + axis.first - (pastTheSeam ? axis.total : 0), 10).toDouble());
}

}  // namespace

Pending<Seconds> Painter::look(const Frame& frame, ViewId id, const Look& look, const Timing& timing) {
    const Look before = std::exchange(look_, look);
    sinceImage_ += timing.elapsed;
    Pending<Seconds> cost = Pending<Seconds>::of({});
    if (const RenderedView* view = frame.view(id)) {
        const bool isNew = !seen_ || seen_->image != view->image;
        // The colours of states are part of the afterimage.
        if (isNew || before.effects != look.effects ||
            (before.theme != look.theme && view->rule.states > 2) ||
            Afterimage::seesNeighbours(view->plan) != Afterimage::seesNeighbours(seen_->plan)) {
            const gl::Surface* densities = surfaceOf(*view);
            if (densities == nullptr) return cost;
            develop(*view, *densities, std::exchange(sinceImage_, {}));
            if (isNew) cost = view->image->cost;
        }
        seen_ = *view;
    }
    const bool fading =
        look.effects.fade && hasAfterimage_ && afterimage_.earlier() != nullptr && sinceImage_ < timing.fade;
    faded_ = fading ? static_cast<float>(glm::smoothstep(-0.1, 1.0, sinceImage_ / timing.fade)) : 1;
    return cost;
}

const gl::Surface* Painter::surfaceOf(const RenderedView& view) {
    if (const auto* image = dynamic_cast<const SurfaceImage*>(view.image->onDevice.get()))
        return image->resetsBefore == gl::resetCount() ? &*image->surface : nullptr;
    gl::reserve(uploaded_, view.plan.request.size, gl::rg8);
    uploaded_->upload(Rect::at({}, view.plan.request.size), view.image->inMemory.pixels().data());
    return &*uploaded_;
}

void Painter::develop(const RenderedView& view, const gl::Surface& densities, Seconds elapsed) {
    const Effects& effects = look_.effects;
    hasAfterimage_ = view.plan.scale.level == 0 ||
                     (effects.zoomedOut && view.rule.states == 2 && (effects.trailFrames > 0 || effects.age));
    hasAfterimage_ ? afterimage_.update(view, densities, look_) : afterimage_.forget();
    image_ = hasAfterimage_ ? &afterimage_.surface() : &densities;

    // Only the world's own changes are eased. Readings on two scales cannot be compared, and a still picture
    // must not be left half adapted.
    constexpr Seconds adaptingTime{0.4};
    const bool eased = seen_ && seen_->revision.leaps == view.revision.leaps &&
                       seen_->plan.scale == view.plan.scale && seen_->generation != view.generation;
    exposure_.adapt(*image_, view, eased ? static_cast<float>(1 - std::exp(-(elapsed / adaptingTime))) : 1);
    if (effects.glow) glow_.update(*image_, exposure_.texel(), view);
}

float Painter::linesStrength() const {
    return static_cast<float>(look_.gridLines ? glm::smoothstep(5.0, 14.0, seen_->plan.pixelsPerTexel) : 0);
}

const gl::Program& Painter::useScreenProgram() {
    const FramePlan& plan = seen_->plan;
    const Effects& effects = look_.effects;
    const bool hexagonal = seen_->camera.lattice().hexagonal();
    const bool twoStates = seen_->rule.states == 2;
    const float lines = linesStrength();
    const auto rounding = static_cast<float>(
        effects.rounded && !hexagonal ? glm::smoothstep(4.0, 8.0, plan.pixelsPerTexel) : 0);
    const bool glows = effects.glow && look_.activity;
    const gl::Program& program =
        screen_[definesFor(look_.theme, *seen_)
                    .flag("CELLS", plan.scale.level == 0)
                    .flag("ALIGNED", plan.aligned)
                    .flag("STATES", !twoStates)
                    .flag("SLANTED", hexagonal)
                    .flag("HEXAGONS", hexagonal && plan.pixelsPerTexel >= 4)
                    .flag("ACTIVITY", look_.activity || !twoStates)
                    .flag("LINES", lines > 0)
                    .flag("ROUNDED", rounding > 0)
                    .flag("GLOW", glows)
                    .flag("TRAILS", hasAfterimage_ && twoStates && effects.trailFrames > 0)
                    .flag("AGE", hasAfterimage_ && twoStates && effects.age)
                    .flag("FADE", faded_ < 1)];
    program.use();
    const gl::Filter filter = plan.aligned ? gl::Filter::nearest : gl::Filter::linear;
    program.set("image", *image_, 0, filter);
    program.set("exposureTexel", exposure_.texel(), 1);
    if (glows) program.set("glow", glow_.surface(), 2, gl::Filter::linear);
    if (faded_ < 1) program.set("earlier", *afterimage_.earlier(), 3, filter);
    program.set("imageSize", glm::vec2(pixelsOf(plan.request.size)));
    program.set("surfaceSize", image_->extent());
    program.set("earlierSize", (faded_ < 1 ? afterimage_.earlier() : image_)->extent());
    program.set("glowLayout", glow_.layout());
    program.set("cellPixels", static_cast<float>(plan.scale.level == 0 ? plan.pixelsPerTexel : 1));
    program.set("gridLines", lines);
    program.set("rounding", rounding);
    program.set("fade", faded_);
    return program;
}

void Painter::draw(const gl::Surface* surface) {
    const Size screen = seen_ ? this->screen() : Size{};
    const auto bindTarget = [&](const Rect& pixels) {
        if (surface != nullptr) return surface->bindAsTarget(pixels);
        gl::bindWindowAsTarget(
            {pixels.left, screen.height - pixels.bottom, pixels.right, screen.height - pixels.top});
    };
    bindTarget(Rect::at({}, screen));
    glClearBufferfv(GL_COLOR, 0, glm::value_ptr(glm::vec4(look_.theme.backdrop, 1)));
    if (!seen_) return;

    const FramePlan& plan = seen_->plan;
    const gl::Program& program = useScreenProgram();
    const Lattice& lattice = seen_->camera.lattice();
    const Pixels middle = seen_->camera.middle();
    const auto slanted = [&](Coordinate x, Coordinate y) {
        return middle + lattice.slanted(pixelsOf({x, y}) - plan.screen / 2.0);
    };
    for (const FramePlan::Span& rows : plan.y.spans) {
        for (const FramePlan::Span& columns : plan.x.spans) {
            // The pixels around a slanted span, with the parts of hexagons that stick out of it.
            const double margin = lattice.hexagonal() ? plan.pixelsPerTexel / 3 : 0;
            const Pixels from =
                glm::floor(Pixels(slanted(columns.begin, rows.end).x, slanted(0, rows.begin).y) - margin);
            const Pixels to =
                glm::ceil(Pixels(slanted(columns.end, rows.begin).x, slanted(0, rows.end).y) + margin);
            const Rect pixels = Rect{static_cast<Coordinate>(from.x), static_cast<Coordinate>(from.y),
                                     static_cast<Coordinate>(to.x), static_cast<Coordinate>(to.y)}
                                    .intersected(Rect::at({}, screen));
            if (pixels.empty()) continue;

            const glm::dvec2 first{columns.texel, rows.texel};
            const auto placeAt = [&](Coordinate x, Coordinate y) {
                return first + lattice.upright(pixelsOf({x, y}) - slanted(columns.begin, rows.begin)) /
                                   plan.pixelsPerTexel;
            };
            // The window's rows run upwards.
            const Coordinate firstRow = surface != nullptr ? pixels.top : pixels.bottom;
            const glm::dvec2 corner = placeAt(pixels.left, firstRow);
            program.set("corner", glm::vec2(corner));
            program.set("sides",
                        glm::vec4(placeAt(pixels.right, firstRow) - corner,
                                  placeAt(pixels.left, pixels.top + pixels.bottom - firstRow) - corner));
            program.set(
                "span",
                glm::vec4(first, first + pixelsOf({columns.end - columns.begin, rows.end - rows.begin}) /
                                             plan.pixelsPerTexel));
            if (linesStrength() > 0 && !lattice.hexagonal()) {
                const BigPoint origin = plan.request.origin + seen_->camera.grid().anchor();
                program.set("tens", glm::vec2(cellOfTen(origin.x, plan.x, columns, plan),
                                              cellOfTen(origin.y, plan.y, rows, plan)));
            }
            bindTarget(pixels);
            gl::cover();
        }
    }
}

const gl::Surface& Painter::drawOffscreen() {
    gl::reserve(offscreen_, screen(), gl::rgba8);
    draw(&*offscreen_);
    return *offscreen_;
}

Picture Painter::picture() {
    Picture result{screen(), std::vector<Picture::Pixel>(screen().area())};
    drawOffscreen().download(Rect::at({}, result.size), result.pixels.data());
    return result;
}

}  // namespace lifescope
