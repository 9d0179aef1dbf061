#pragma once

#include "formats/film.hpp"
#include "viewer/viewer.hpp"
#include "window/painter.hpp"

namespace lifescope {

/// Screenshots and films of the view, without the interface. They go to new files in the working folder, or
/// in the home folder if that cannot be written.
class Capture {
public:
    void screenshot(Viewer& viewer, Painter& painter);

    [[nodiscard]] bool recording() const { return film_ != nullptr; }
    void toggleRecording(Viewer& viewer);
    /// Adds a frame, if a film is being made and one is due.
    void record(Viewer& viewer);
    /// Lets go of what it has on the device. A film carries on.
    void dropGraphics() { painter_.reset(); }
    /// Returns the film's path.
    std::filesystem::path finishFilm();

private:
    std::unique_ptr<Film> film_;
    std::filesystem::path filmPath_;
    /// The film has its own, because its size cannot follow the window's.
    std::optional<Painter> painter_;
    Stopwatch recordingFor_;
    double framesRecorded_ = 0;
};

/// The window's own pixels, interface and all. Call it before swapping.
Picture readWindow(Size size);

}  // namespace lifescope
