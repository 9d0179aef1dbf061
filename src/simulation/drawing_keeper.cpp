#include "simulation/drawing_keeper.hpp"

namespace lifescope {

void DrawingKeeper::keep(const Moment& moment) {
    const Seen seen = seenIn(moment);
    if (std::exchange(seen_, seen) != seen) schedule(seen);
}

void DrawingKeeper::adopt(const Moment& moment, const std::filesystem::path& path) {
    overlook(moment);
    adopted_.insert(moment.drawing);
    known_.insert(moment.drawing);
    thread_.add([this, drawing = moment.drawing, path](const std::stop_token&) { paths_[drawing] = path; });
}

void DrawingKeeper::takeBack(DrawingId drawing) {
    if (!adopted_.contains(drawing)) schedule({drawing, nullptr});
}

void DrawingKeeper::schedule(const Seen& seen) {
    if (!folder_ || (!seen.work && known_.erase(seen.drawing) == 0)) return;
    if (seen.work) known_.insert(seen.drawing);
    const std::lock_guard lock(mutex_);
    waiting_[seen.drawing] = seen.work;
    if (!std::exchange(scheduled_, true)) thread_.add(std::bind_front(&DrawingKeeper::writeWaiting, this));
}

void DrawingKeeper::writeWaiting(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    scheduled_ = false;
    for (const auto& [drawing, work] : std::exchange(waiting_, {})) {
        const Seen seen{drawing, work};
        lock.unlock();
        const auto failure = failureOf([&] { write(seen); });
        lock.lock();
        if (!failure) continue;
        // It is tried again with the next edit, and at the end.
        waiting_.try_emplace(drawing, work);
        failure_ = "the drawing cannot be kept, so save it: " + *failure;
        if (!stop.stop_requested()) inbox_.add({failure_, Message::Kind::warning});
    }
    constexpr std::chrono::milliseconds rest{250};
    std::condition_variable_any().wait_for(lock, stop, rest, [] { return false; });
}

void DrawingKeeper::write(const Seen& seen) {
    if (seen.work) {
        if (openDrawing_ != seen.drawing) {
            openDrawing_.reset();
            openFolder_.emplace(*folder_);
            openDrawing_ = seen.drawing;
        }
        openFolder_->write(seen.work->drawing());
    } else if (openDrawing_ == seen.drawing) {
        removeKeptDrawing(openFolder_->path());
        openDrawing_.reset();
        openFolder_.reset();
    }
    // Only now can an older copy go.
    if (const auto old = paths_.extract(seen.drawing);
        old && (!seen.work || old.mapped() != openFolder_->path()))
        removeKeptDrawing(old.mapped());
    if (seen.work) paths_[seen.drawing] = openFolder_->path();
}

void DrawingKeeper::finish() {
    thread_.finish();
    std::stop_source now;
    now.request_stop();
    writeWaiting(now.get_token());
    if (!waiting_.empty()) throw Refusal("{}", failure_);
}

}  // namespace lifescope
