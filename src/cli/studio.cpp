#include "cli/studio.hpp"

#include <glm/common.hpp>

#include <cmath>

namespace lifescope {
namespace {

constexpr Size largestDefault{1920, 1080};
constexpr Zoom closest{5};

/// As large as the cells fit, in whole pixels a cell if they are as large as that.
Zoom fitting(Size cells, Size screen) {
    const Pixels fit = pixelsOf(screen) / pixelsOf(cells);
    const double pixelsPerCell = std::min(fit.x, fit.y);
    return Zoom::of(pixelsPerCell > 1 ? std::floor(pixelsPerCell) : pixelsPerCell);
}

Size fittedSize(Size cells) {
    const Pixels size = glm::max(
        glm::round(pixelsOf(cells) * std::min(fitting(cells, largestDefault), closest).pixelsPerCell()), 1.0);
    return {static_cast<Coordinate>(size.x), static_cast<Coordinate>(size.y)};
}

}  // namespace

Studio::Studio(std::shared_ptr<gl::Context> context, Engine& engine, const Options& options)
    : context_(std::move(context)), engine_(engine), options_(options) {}

Rect Studio::subject() const {
    if (engine_.grid().finite()) return engine_.grid().bounds();
    const Rect extent = engine_.extent();
    const Coordinate margin = 2 + std::max(extent.width(), extent.height()) / 32;
    return extent.widened({margin, margin});
}

Size Studio::filmSize() const {
    return options_.run.imageSize.value_or(engine_.grid().finite() ? fittedSize(engine_.grid().size)
                                                                   : Size{1280, 720});
}

void Studio::look(Generations generation, const Camera& camera) {
    ++revision_.cells;
    painter_.look({engine_, generation, revision_, engine_.population()}, camera);
}

Picture Studio::filmFrame(Generations generation, double progress) {
    const Rect cells = subject();
    const bool first = !filmCamera_;
    if (first) filmCamera_.emplace(engine_.grid(), filmSize());
    Camera& camera = *filmCamera_;
    const Zoom fitted = fitting(cells.size(), camera.screen());

    if (const auto from = options_.run.zoomFrom) {
        // The centre moves over as the view widens, so that the origin never leaves it.
        const double way = glm::smoothstep(0.08, 0.92, progress);
        const Zoom zoom{glm::mix(from->level, fitted.level, way)};
        const double widening = std::min(way * fitted.pixelsPerCell() / zoom.pixelsPerCell(), 1.0);
        camera.jumpTo({Place{} + widening * (Place::centreOf(cells) - Place{}), zoom});
    } else if (first || engine_.grid().finite()) {
        camera.jumpTo(camera.centring(cells, engine_.grid().finite() ? fitted : std::min(fitted, Zoom{4})));
    } else {
        // Only ever outwards, so that a pattern that breathes does not shake the picture.
        camera.glideTo(camera.centring(cells, std::min(fitted, camera.aimedZoom())));
        camera.animate(Seconds{0.012});
    }
    look(generation, camera);
    return painter_.picture(options_.viewer.look);
}

void Studio::glance(Generations generation) {
    const Rect cells = subject();
    Camera camera(engine_.grid(), options_.run.imageSize.value_or(fittedSize(cells.size())));
    const Zoom fitted = fitting(cells.size(), camera.screen());
    camera.jumpTo(camera.centring(cells, options_.run.imageSize ? fitted : std::min(fitted, closest)));
    look(generation, camera);
}

Picture Studio::still(Generations generation) {
    glance(generation);
    return painter_.picture(options_.viewer.look);
}

}  // namespace lifescope
