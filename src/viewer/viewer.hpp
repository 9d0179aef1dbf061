#pragma once

#include "core/text.hpp"
#include "formats/presets.hpp"
#include "viewer/actions.hpp"
#include "viewer/findings.hpp"
#include "viewer/look.hpp"
#include "viewer/playback.hpp"
#include "viewer/pointer.hpp"
#include "viewer/tour.hpp"

namespace lifescope {

struct ViewerOptions {
    SimulationOptions simulation;
    Speed speed;
    bool paused = false;
    FramingOptions framing;
    bool autoReseed = false;
    /// What R sows, with a fresh seed. It follows the world, whenever that is a soup.
    Soup soup;
    Gliders gliders = Gliders::framed;
    bool tiled = false;
    Tour::Plan tourPlan = Tour::Plan::newRules;
    Look look;
    Delivery delivery = Delivery::whereMade;
    /// Of the population, while the world plays.
    Urgency counting = Urgency::whenDue;
    /// How long past its budget a frame is waited for, before the last one is drawn again.
    Seconds patience{0.035};
};

/// All that a front end drives: it sends each action to the part that does it, and fetches the frames, so
/// that the front end has only to draw.
class Viewer {
public:
    /// It waits until the world is in its engine.
    Viewer(EngineSource& engines, World world, const ViewerOptions& options, Size screen);

    [[nodiscard]] const Frame& frame() const { return *simulation_.latest(); }
    [[nodiscard]] std::optional<Activity> activity() const { return simulation_.activity(); }
    [[nodiscard]] Notices& notices() { return notices_; }
    [[nodiscard]] PendingCommands& commands() { return commands_; }
    [[nodiscard]] Playback& playback() { return playback_; }
    [[nodiscard]] Camera& camera() { return camera_; }
    [[nodiscard]] Framing& framing() { return framing_; }
    [[nodiscard]] Pen& pen() { return pen_; }
    [[nodiscard]] Selection& selection() { return selection_; }
    [[nodiscard]] Hand& hand() { return hand_; }
    [[nodiscard]] Findings& findings() { return findings_; }
    [[nodiscard]] Pointer& pointer() { return pointer_; }
    /// The look, the soup, auto-reseeding, tiling and the framing of gliders may be changed here.
    [[nodiscard]] ViewerOptions& options() { return options_; }

    /// Returns false for an action that is the front end's to do.
    bool perform(Action action);
    /// On the same grid, unless another is given.
    void reseed(std::uint64_t seed, std::optional<Grid> grid = std::nullopt);
    /// Changes to the rule, with a soup that suits it.
    void sow(const Preset& preset);
    void paste(std::string text);
    /// With no path, to the file in hand.
    void save(std::optional<std::filesystem::path> path);
    /// Pauses, and runs to the generation.
    void seek(const Generation& generation);

    /// Null unless one is under way.
    [[nodiscard]] const Tour* tour() const { return tour_ ? &*tour_ : nullptr; }
    /// Leaves the camera where it is.
    void endTour();

    /// Asks that the next frame have this view as well as the main one.
    void watch(ViewId id, const Camera& camera) { otherViews_.insert_or_assign(id, camera); }
    /// Asks that the next frame have the extent, if there is time.
    void watchExtent() { extentWatched_ = true; }
    /// Lets time pass, and fetches a frame after about `budget` of stepping.
    void update(Seconds elapsed, Seconds budget);
    /// Fetches one with no time passing, however long that takes.
    void refresh(Seconds budget = {});
    /// Whether frame() shows the outcome of every command.
    [[nodiscard]] bool caughtUp() const { return simulation_.caughtUp() && commands_.empty(); }
    /// Whether update() has nothing to do until there is input.
    [[nodiscard]] bool idle() const;

    /// Pauses, stops short whatever can be and finishes the rest, so that frame() is final. Returns why
    /// commands were refused during that.
    std::vector<std::string> windDown();
    /// The last thing to call. Refuses if an unsaved drawing could not be kept.
    void finishKeeping() { simulation_.finishKeeping(); }

private:
    bool performOnWorld(Action action);
    bool performOnCells(Action action);
    bool performOnView(Action action);
    void cancel();
    void mutateRule();
    void movePen(int states);
    void beginTour();
    void leadTour(Seconds elapsed);
    void fetch(std::optional<Seconds> elapsed, Seconds budget, Seconds patience);

    ViewerOptions options_;
    Simulation simulation_;
    Notices notices_;
    PendingCommands commands_{simulation_, notices_};
    Playback playback_{simulation_};
    Camera camera_;
    Framing framing_{camera_, options_.framing};
    Pen pen_{commands_};
    Selection selection_{commands_, camera_};
    Hand hand_{simulation_, commands_, notices_, options_.patience};
    Pointer pointer_{camera_, framing_, pen_, selection_, hand_, notices_};
    Findings findings_{commands_, notices_, camera_, framing_};
    std::map<ViewId, Camera> otherViews_;
    bool extentWatched_ = false;
    std::optional<Tour> tour_;
    Speed speedBeforeTour_;
};

}  // namespace lifescope
