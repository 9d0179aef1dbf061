#pragma once

#include "core/refusal.hpp"
#include "core/text.hpp"
#include "viewer/actions.hpp"
#include "viewer/editor.hpp"
#include "viewer/look.hpp"
#include "viewer/speed.hpp"
#include "viewer/vitals.hpp"

namespace lifescope {

/// What dragging does.
enum class Tool { pan, draw, select };

/// A line for the user.
struct Notice {
    enum class Kind { news, hint, warning, refusal };

    /// Safe to show.
    std::string text;
    Kind kind = Kind::news;
    Stopwatch age;

    [[nodiscard]] Seconds timeLeft() const { return Seconds{kind == Kind::news ? 2.5 : 8.0} - age.elapsed(); }
};

struct ViewerOptions {
    EngineKind engine = EngineKind::automatic;
    Speed speed;
    bool paused = false;
    /// Open on the whole pattern, even if its cells are then too small to see.
    bool fit = false;
    bool autoReseed = false;
    /// For R.
    double density = Soup{}.density;
    Look look;
    /// A terminal's dots are only right at powers of two.
    enum class Zooming { smoothly, inOctaves } zooming = Zooming::smoothly;
    /// The zoom at which cells can be seen living.
    Zoom closeUp{2};
};

/// All that a front end drives. It turns input into commands and time into generations, and leaves the front
/// end only to draw. A refusal becomes a notice.
class Viewer {
public:
    Viewer(EngineMaker maker, World world, const ViewerOptions& options, Size screen);

    [[nodiscard]] Session& session() { return session_; }
    [[nodiscard]] const Session& session() const { return session_; }
    [[nodiscard]] Camera& camera() { return camera_; }
    [[nodiscard]] Editor& editor() { return editor_; }
    [[nodiscard]] Playback& playback() { return playback_; }
    [[nodiscard]] const Vitals& vitals() const { return vitals_; }
    /// The look, the density and auto-reseeding may be changed here.
    [[nodiscard]] ViewerOptions& options() { return options_; }
    [[nodiscard]] bool following() const { return following_; }
    /// The seed that this world grew from, if it did.
    [[nodiscard]] std::optional<std::uint64_t> seed() const;

    /// Returns false for an action that is the front end's to do.
    bool perform(Action action);
    /// On the same grid, unless another is given.
    void reseed(std::uint64_t seed, std::optional<Grid> grid = std::nullopt);
    void paste(std::string_view text);
    /// Pauses, and runs to the generation.
    void seek(Generations generation);
    /// Shows a world as it should first be seen.
    void frameAfresh();

    /// Nothing means that the pointer has left.
    void point(std::optional<Pixels> pixel);
    [[nodiscard]] Point cellUnderPointer() const { return camera_.placeAt(pointer()).cell; }
    /// With a stamp in hand, a click with the pan tool stamps it.
    void press(Tool tool);
    void release();
    void scroll(double notches);

    /// Does a frame's work in about `budget`. If the engine's device has been reset, that is to restore the
    /// world.
    void update(Seconds elapsed, Seconds budget);
    /// Whether update() has nothing to do until there is input.
    [[nodiscard]] bool idle() const;
    /// Stops short whatever can be, and finishes the rest, so that the state is whole.
    void windDown();
    /// Why commands were refused during that. One refusal does not stop the rest.
    std::vector<std::string> takeLastRefusals() { return std::exchange(lastRefusals_, {}); }

    /// What a picture should show. It lags the session's only to hide the flashing of a B0 rule.
    [[nodiscard]] const Session::Revision& shownRevision() const { return shown_; }

    void notify(std::string_view text, Notice::Kind kind = Notice::Kind::news);
    [[nodiscard]] const Notice* notice() const {
        return notice_ && notice_->timeLeft().count() > 0 ? &*notice_ : nullptr;
    }
    std::optional<Notice> takeNotice() { return std::exchange(notice_, std::nullopt); }
    /// Runs `work`, and turns a refusal into a notice. Returns whether there was none.
    bool attempt(const std::function<void()>& work);

private:
    [[nodiscard]] Pixels pointer() const { return pointer_.value_or(pixelsOf(camera_.screen()) / 2.0); }
    bool performOnWorld(Action action);
    bool performOnView(Action action);
    void cancel();
    void zoomBy(double levels);
    [[nodiscard]] Camera::View framing(const Rect& cells, Zoom limit) const;
    [[nodiscard]] Camera::View fittingView();
    void keepUpWithWorld();
    void keepUpWithEngine();
    Generations play(Seconds budget);
    void follow();
    void reseedIfSettled(Seconds elapsed);
    /// Whether the rule turns empty space on and off with every generation.
    [[nodiscard]] bool strobes() const;

    ViewerOptions options_;
    Session session_;
    Camera camera_;
    Editor editor_{session_};
    Playback playback_;
    Vitals vitals_;
    Session::Revision shown_;
    Generations shownGeneration_;
    std::optional<Notice> notice_;
    std::vector<std::string> lastRefusals_;

    std::optional<Pixels> pointer_;
    std::optional<Tool> dragging_;
    double draggedFor_ = 0;
    bool following_ = false;
    Ration followRation_{0.1};
    Seconds settledFor_{};
    /// What the camera was last set up for.
    std::uint64_t framedArrivals_ = 0;
};

}  // namespace lifescope
