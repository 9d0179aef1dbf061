#include "window/capture.hpp"

namespace lifescope {
namespace {

constexpr FrameRate filmRate{30};

std::filesystem::path unusedPath(std::string_view extension) {
    const char* home = std::getenv("HOME");
    const std::filesystem::path folder = isWritable(".") || home == nullptr ? "." : home;
    std::error_code ignored;
    for (int number = 1;; ++number) {
        const auto path = folder / fmt::format("lifescope-{:04}{}", number, extension);
        if (!std::filesystem::exists(path, ignored))
            return std::filesystem::absolute(path, ignored).lexically_normal();
    }
}

}  // namespace

void Capture::later(std::function<void()> work) {
    thread_.add([this, work = std::move(work)](const std::stop_token&) {
        if (auto failure = failureOf(work)) news_.add({std::move(*failure), Message::Kind::refusal});
    });
}

void Capture::toggleRecording(Size screen) {
    painter_.reset();
    if (std::exchange(filmSize_, std::nullopt))
        return later([this] {
            if (!film_) return;
            std::exchange(film_, nullptr)->finish();
            news_.add({"Saved " + filmPath_.string()});
        });
    filmSize_ = screen;
    recordingFor_ = {};
    framesRecorded_ = 0;
    later([this, screen] {
        filmPath_ = unusedPath(".mp4");
        film_ = std::make_unique<Film>(filmPath_, screen, filmRate);
    });
}

void Capture::update(Viewer& viewer, Painter& painter) {
    viewer.notices().showAll(news_.take());
    if (filmFailed_.exchange(false)) filmSize_.reset();
    if (!painter.hasLooked()) return;
    if (screenshotWanted_) {
        later([this, picture = painter.picture()] {
            const auto path = unusedPath(".png");
            writePng(path, picture);
            news_.add({"Saved " + path.string()});
        });
        screenshotWanted_ = false;
    }
    if (recording()) record(viewer, painter);
}

void Capture::record(Viewer& viewer, Painter& painter) {
    Painter* source = &painter;
    if (painter.screen() != filmSize_) {
        Camera camera = viewer.camera();
        camera.setScreen(*filmSize_);
        viewer.watch(ViewId::film, camera);
        source = painter_ ? &*painter_ : &painter_.emplace();
        source->look(viewer.frame(), ViewId::film, viewer.options().look);
        if (!source->hasLooked() || source->screen() != filmSize_) return;
    }
    // A machine that cannot keep up makes a film that runs fast, rather than falling ever further behind.
    constexpr std::size_t mostWaiting = 3;
    const double due = recordingFor_.elapsed().count() * filmRate.perSecond;
    if (framesRecorded_ > due || thread_.backlog() >= mostWaiting) return;
    framesRecorded_ = std::max(framesRecorded_ + 1, due - 1);
    later([this, picture = source->picture()] {
        // It is put back only if it takes the frame.
        auto film = std::move(film_);
        if (film) film->add(picture);
        filmFailed_ = !film;
        film_ = std::move(film);
    });
}

std::vector<Message> Capture::finish() {
    if (recording()) toggleRecording({});
    thread_.finish();
    return news_.take();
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
