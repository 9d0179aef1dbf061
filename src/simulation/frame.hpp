#pragma once

#include <map>

#include "analysis/forecast.hpp"
#include "camera/frame_plan.hpp"
#include "simulation/commands.hpp"
#include "simulation/live_world.hpp"
#include "simulation/statistics.hpp"

namespace lifescope {

/// A survey is for the front end to read, and always comes in memory.
enum class ViewId { main, minimap, film, survey };

/// Whether the extent takes in gliders that fly clear of the rest.
enum class Gliders { framed, ignored };

inline constexpr auto glidersNames =
    std::to_array<Named<Gliders>>({{"framed", Gliders::framed}, {"ignored", Gliders::ignored}});

/// What a front end wants of the next frame.
struct FrameRequest {
    std::map<ViewId, Camera> views;
    Delivery delivery = Delivery::whereMade;
    /// The time since the last frame, if this one is to play its share.
    std::optional<Seconds> elapsed;
    /// How long to step, or to get on with a command, before the frame is made.
    Seconds budget{};
    Urgency population = Urgency::now;
    /// With none, the extent is not looked for.
    std::optional<Urgency> extent;
    Gliders gliders = Gliders::framed;
    /// A stamp to forecast. It counts only along with views.
    std::optional<command::Stamp> trial;
};

/// What would come of a stamp. The forecast's places are counted from the stamp's.
struct Trial {
    command::Stamp stamp;
    Forecast forecast;
};

/// What a camera saw.
struct RenderedView {
    Camera camera;
    FramePlan plan;
    /// The same for as long as neither the cells nor the squares in view change.
    std::shared_ptr<const ViewImage> image;
    Generation generation;
    Revision revision;
    Rule rule;
};

/// All that a front end knows of the world. It never changes, and is for the main thread.
struct Frame {
    /// The latest picture from each camera that has been asked for, which may be of an earlier frame.
    std::map<ViewId, RenderedView> views;

    Grid grid;
    Rule rule;
    Generation generation;
    /// The first generation of this world, and the furthest that it has run.
    Generation start;
    Generation frontier;
    std::shared_ptr<const Notes> notes;
    /// The file in hand, if any; and whether there are edits that it lacks.
    std::filesystem::path file;
    bool unsaved = false;
    /// What this world grew from, if it was a soup.
    std::optional<SoupPatch> soup;
    Revision revision;
    EngineReport engine;
    std::size_t undoSteps = 0;
    std::size_t redoSteps = 0;

    /// False if no engine held the world, so that the views and the figures below are old.
    bool examined = false;
    Population population;
    std::shared_ptr<const Statistics::Counts> counts;
    /// Once a finite grid has settled.
    std::optional<Generations> period;
    /// As it was when last looked for, and whether the cells are still those.
    BigRect extent;
    bool extentIsCurrent = false;

    /// Whether generations that earlier frames asked for are still to be stepped.
    bool behind = false;
    /// A step of the play that is long in coming.
    std::optional<Activity> longStep;
    /// As LiveWorld::skipped().
    BigInteger skipped;
    /// The last that was made, if one is wanted and could be.
    std::shared_ptr<const Trial> trial;

    [[nodiscard]] const RenderedView* view(ViewId id) const {
        const auto found = views.find(id);
        return found != views.end() ? &found->second : nullptr;
    }
};

}  // namespace lifescope
