#pragma once

#include "core/task_thread.hpp"
#include "formats/film.hpp"
#include "viewer/viewer.hpp"
#include "window/painter.hpp"

namespace lifescope {

/// Screenshots and films of the view, without the interface. They go to new files in the working folder, or
/// in the home folder if that cannot be written. Files and the encoder are left to a thread of its own.
class Capture {
public:
    void askForScreenshot() { screenshotWanted_ = true; }
    [[nodiscard]] bool recording() const { return filmSize_.has_value(); }
    void toggleRecording(Size screen);

    /// Takes whatever is due from the viewer's frame, which the painter has seen, and passes on any news.
    void update(Viewer& viewer, Painter& painter);
    /// Whether update() has more to do.
    [[nodiscard]] bool busy() const {
        return screenshotWanted_ || recording() || thread_.backlog() != 0 || !news_.empty();
    }
    /// Lets go of what it has on the device. A film carries on.
    void dropGraphics() { painter_.reset(); }
    /// Ends any film, and waits for the files. Returns the news that was not passed on.
    std::vector<Message> finish();

private:
    void record(Viewer& viewer, Painter& painter);
    /// Does it on the thread, where a failure becomes news.
    void later(std::function<void()> work);

    bool screenshotWanted_ = false;
    std::optional<Size> filmSize_;
    /// For when the window is no longer the film's size.
    std::optional<Painter> painter_;
    Stopwatch recordingFor_;
    double framesRecorded_ = 0;

    Inbox news_;
    std::atomic<bool> filmFailed_ = false;
    // The thread's.
    std::unique_ptr<Film> film_;
    std::filesystem::path filmPath_;

    TaskThread thread_;
};

/// The window's own pixels, interface and all. Call it before swapping.
Picture readWindow(Size size);

}  // namespace lifescope
