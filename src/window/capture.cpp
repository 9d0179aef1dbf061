#include "window/capture.hpp"

#include <unistd.h>

namespace lifescope {
namespace {

constexpr FrameRate filmRate{30};

std::filesystem::path unusedPath(std::string_view extension) {
    const char* home = std::getenv("HOME");
    const std::filesystem::path folder = access(".", W_OK) == 0 || home == nullptr ? "." : home;
    std::error_code ignored;
    for (int number = 1;; ++number) {
        const auto path = folder / fmt::format("lifescope-{:04}{}", number, extension);
        if (!std::filesystem::exists(path, ignored))
            return std::filesystem::absolute(path, ignored).lexically_normal();
    }
}

}  // namespace

void Capture::screenshot(Viewer& viewer, Painter& painter) {
    const auto path = unusedPath(".png");
    painter.look(viewer);
    writePng(path, painter.picture(viewer.options().look));
    viewer.notify("Saved " + path.string());
}

void Capture::toggleRecording(Viewer& viewer) {
    if (recording()) return viewer.notify("Saved " + finishFilm().string());
    filmPath_ = unusedPath(".mp4");
    film_ = std::make_unique<Film>(filmPath_, viewer.camera().screen(), filmRate);
    recordingFor_ = {};
    framesRecorded_ = 0;
    record(viewer);
}

void Capture::record(Viewer& viewer) {
    if (!recording()) return;
    const double due = recordingFor_.elapsed().count() * filmRate.perSecond;
    if (framesRecorded_ > due) return;
    // A machine that cannot keep up makes a film that runs fast, rather than falling ever further behind.
    framesRecorded_ = std::max(framesRecorded_ + 1, due - 1);
    Camera camera = viewer.camera();
    camera.setScreen(film_->size());
    if (!painter_) painter_.emplace();
    painter_->look(Painter::Subject::of(viewer), camera);
    const Picture picture = painter_->picture(viewer.options().look);
    try {
        film_->add(picture);
    } catch (const Refusal&) {
        film_.reset();
        throw;
    }
}

std::filesystem::path Capture::finishFilm() {
    const auto film = std::move(film_);
    painter_.reset();
    film->finish();
    return filmPath_;
}

Picture readWindow(Size size) {
    Picture picture{size, std::vector<Picture::Pixel>(size.area())};
    const auto width = static_cast<GLsizei>(size.width);
    const auto height = static_cast<GLsizei>(size.height);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, picture.pixels.data());
    const auto row = [&](Coordinate y) { return picture.pixels.begin() + y * size.width; };
    for (Coordinate y = 0; y < size.height / 2; ++y)
        std::swap_ranges(row(y), row(y + 1), row(size.height - 1 - y));
    return picture;
}

}  // namespace lifescope
