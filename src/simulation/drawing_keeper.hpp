#pragma once

#include <set>

#include "core/task_thread.hpp"
#include "simulation/inbox.hpp"
#include "simulation/kept_drawings.hpp"
#include "simulation/timeline.hpp"

namespace lifescope {

/// Keeps each unsaved drawing on disk as it was when last seen, so that no way of ending loses it. It writes
/// on a thread of its own: at once, and then a few times a second for as long as edits keep coming.
class DrawingKeeper {
public:
    /// With no folder it does nothing.
    DrawingKeeper(std::optional<std::filesystem::path> folder, Inbox& inbox)
        : folder_(std::move(folder)), inbox_(inbox) {}

    /// Keeps the moment's drawing; or, if nothing in it is unsaved, no longer does.
    void keep(const Moment& moment);
    /// Says that the moment need not be kept, until it changes.
    void overlook(const Moment& moment) { seen_ = seenIn(moment); }
    /// Says that the moment's drawing came from here, where it stays until it is changed or saved.
    void adopt(const Moment& moment, const std::filesystem::path& path);
    /// Says that the step that began a drawing has been undone. One that was adopted is still the only copy.
    void takeBack(DrawingId drawing);

    /// Waits until all is written, and refuses if something could not be. Nothing may be kept meanwhile.
    void finish();

private:
    struct Seen {
        DrawingId drawing{};
        /// The last link, if it is unsaved.
        Change::Link work;

        bool operator==(const Seen&) const = default;
    };

    static Seen seenIn(const Moment& moment) {
        return {moment.drawing, moment.last->unsaved ? moment.last : nullptr};
    }
    void schedule(const Seen& seen);
    void writeWaiting(const std::stop_token& stop);
    void write(const Seen& seen);

    const std::optional<std::filesystem::path> folder_;
    Inbox& inbox_;

    // The simulation's thread's.
    Seen seen_;
    std::set<DrawingId> adopted_;
    /// Those that may have something on disk.
    std::set<DrawingId> known_;

    std::mutex mutex_;
    std::map<DrawingId, Change::Link> waiting_;
    bool scheduled_ = false;
    std::string failure_;

    // The keeper's thread's. One drawing at a time has a folder open; the others have only a path, and get a
    // new folder if they change again.
    std::map<DrawingId, std::filesystem::path> paths_;
    std::optional<DrawingId> openDrawing_;
    std::optional<DrawingFolder> openFolder_;

    TaskThread thread_;
};

}  // namespace lifescope
