#include "viewer/drawing_offer.hpp"

namespace lifescope {

DrawingOffer::DrawingOffer(Viewer& viewer) : viewer_(viewer) {
    if (const auto& folder = viewer.options().simulation.drawingsFolder) paths_ = keptDrawingsIn(*folder);
}

std::string DrawingOffer::text() const {
    return count() == 1 ? "A drawing from an earlier run was never saved."
                        : fmt::format("{} drawings from earlier runs were never saved.", count());
}

void DrawingOffer::restoreLatest() {
    viewer_.playback().setRunning(false);
    viewer_.commands().post(command::Restore{paths_.back()}, [this](const Outcome&) { decline(); });
    // A damaged one must not stand in the way of the rest.
    paths_.pop_back();
}

void DrawingOffer::discardLatest() {
    removeKeptDrawing(paths_.back());
    paths_.pop_back();
}

}  // namespace lifescope
