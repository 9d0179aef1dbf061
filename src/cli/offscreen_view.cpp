#include "cli/offscreen_view.hpp"

#include <glm/common.hpp>

#include <cmath>

#include "cli/console.hpp"

namespace lifescope {
namespace {

constexpr Size largestDefault{1920, 1080};
constexpr Zoom closest{5};

Zoom fitting(const BigSize& cells, Size screen) {
    return fittingZoom(cells, pixelsOf(screen), Rounding::wholePixels);
}

Size fittedSize(const BigSize& cells) {
    const Pixels size = glm::max(
        glm::round(vectorOf(cells) * std::min(fitting(cells, largestDefault), closest).pixelsPerCell()), 1.0);
    return {static_cast<Coordinate>(size.x), static_cast<Coordinate>(size.y)};
}

}  // namespace

OffscreenView::OffscreenView(Simulation& simulation, EngineFactory& factory, const Options& options)
    : simulation_(simulation), factory_(factory), options_(options) {
    factory.context();
    factory.beforeRenewal([this] { painter_.reset(); });
}

BigRect OffscreenView::subject() {
    if (grid().finite()) return grid().bounds();
    const BigRect extent =
        awaitFrame(simulation_, {.extent = Urgency::now, .gliders = options_.viewer.gliders})->extent;
    const BigInteger margin = 2 + std::max(extent.width(), extent.height()) / 32;
    return extent.widened({margin, margin});
}

Size OffscreenView::filmSize() const {
    const bool ofWholeGrid =
        grid().finite() && !options_.viewer.framing.view && !options_.window.tour && !options_.viewer.tiled;
    return options_.run.imageSize.value_or(ofWholeGrid ? fittedSize(lattice().spanOf(grid().size))
                                                       : Size{1280, 720});
}

void OffscreenView::look(const Camera& camera, const std::function<void(Painter&)>& use) {
    constexpr int mostTries = 5;
    for (int tries = 1;; ++tries) {
        try {
            factory_.context();
            const auto frame = awaitFrame(simulation_, {.views = {{ViewId::main, camera}}});
            if (!painter_) painter_.emplace();
            painter_->look(*frame, ViewId::main, options_.viewer.look,
                           {filmCamera_ ? framePeriod() : forever});
            return use(*painter_);
        } catch (const DeviceLost& loss) {
            if (tries == mostTries) throw;
            printMessage(loss.what());
        }
    }
}

Picture OffscreenView::picture(const Camera& camera) {
    Picture result;
    look(camera, [&](Painter& painter) { result = painter.picture(); });
    return result;
}

Picture OffscreenView::filmFrame(double progress) {
    const BigRect cells = subject();
    const bool first = !filmCamera_;
    if (first) filmCamera_ = cameraOn(filmSize());
    Camera& camera = *filmCamera_;

    if (const auto& view = options_.viewer.framing.view) {
        camera.jumpTo(*view);
    } else if (options_.window.tour) {
        leadTour(camera);
    } else if (const auto from = options_.run.zoomFrom) {
        // The centre moves over as the view widens, so that the origin never leaves it.
        const Zoom fitted = fitting(lattice().spanOf(cells.size()), camera.screen());
        const double way = glm::smoothstep(0.08, 0.92, progress);
        const Zoom zoom{glm::mix(from->level, fitted.level, way)};
        const double widening = std::min(way * fitted.pixelsPerCell() / zoom.pixelsPerCell(), 1.0);
        camera.jumpTo({Place{} + widening * (Place::centreOf(cells) - Place{}), zoom});
    } else if (first || grid().finite()) {
        camera.jumpTo(
            camera.framing(cells, Rounding::wholePixels, grid().finite() ? Camera::closest : Zoom{4}));
    } else {
        // Only ever outwards, so that a pattern that breathes does not shake the picture.
        camera.glideTo(camera.framing(cells, Rounding::wholePixels, camera.aimedZoom()));
        camera.animate(Seconds{0.012});
    }
    return picture(camera);
}

void OffscreenView::leadTour(Camera& camera) {
    // The same command makes the same film.
    if (!tour_) tour_.emplace(1, Tour::Plan::oneWorld);
    if (const auto survey = tour_->surveyWanted(*simulation_.latest()))
        awaitFrame(simulation_, {.views = {{ViewId::survey, *survey}}});
    tour_->advance(framePeriod(), *simulation_.latest(), camera);
}

Camera OffscreenView::cameraOn(Size screen) const {
    Camera camera(grid(), screen);
    camera.setLattice(lattice());
    camera.setTiled(options_.viewer.tiled || options_.window.tour);
    return camera;
}

Camera OffscreenView::stillCamera() {
    const BigRect cells = subject();
    const auto& view = options_.viewer.framing.view;
    const auto size = options_.run.imageSize;
    Camera camera = cameraOn(size.value_or(
        view || options_.viewer.tiled ? largestDefault : fittedSize(lattice().spanOf(cells.size()))));
    camera.jumpTo(
        view.value_or(camera.framing(cells, Rounding::wholePixels, size ? Camera::closest : closest)));
    return camera;
}

}  // namespace lifescope
