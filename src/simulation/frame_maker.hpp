#pragma once

#include "simulation/frame.hpp"
#include "simulation/player.hpp"

namespace lifescope {

/// Describes the world as a Frame. A view whose image would be the same as last time is given none.
class FrameMaker {
public:
    FrameMaker(LiveWorld& world, Statistics& statistics, const Player& player)
        : world_(world), statistics_(statistics), player_(player) {}

    /// It fills the engine first, if it must.
    Frame make(const FrameRequest& request, const Progress& progress);
    /// For the middle of other work, which it disturbs as little as it can.
    Frame makeMeanwhile(FrameRequest request);
    /// With no new figures or views.
    Frame outline();

private:
    struct LastImage {
        ViewRequest request;
        Generation generation;
        Revision revision;
    };
    using Views = std::map<ViewId, RenderedView>;

    Views examine(Engine& engine, const FrameRequest& request);
    void keepTrialFresh(const FrameRequest& request);

    LiveWorld& world_;
    Statistics& statistics_;
    const Player& player_;
    std::map<ViewId, LastImage> lastImages_;

    BigRect extent_;
    /// The Revision::cells at which it was found.
    std::optional<std::uint64_t> extentRevision_;
    Gliders extentGliders_ = Gliders::framed;
    Throttle findingExtent_{0.05};

    std::shared_ptr<const Trial> trial_;
    std::uint64_t trialRevision_ = 0;
    Throttle trying_{0.25};
    /// A copy, so that a frame does not keep a world's cells alive.
    std::shared_ptr<const Notes> notes_;
    std::weak_ptr<const World> notesOf_;
};

}  // namespace lifescope
