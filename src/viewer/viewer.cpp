// The viewer's frame: time, the camera and notices. What it does with input is in viewer_input.cpp.

#include "viewer/viewer.hpp"

#include <glm/common.hpp>

#include <cmath>

namespace lifescope {
namespace {

/// To grow into.
Rect withRoom(const Rect& cells) {
    return cells.widened({cells.width() / 10, cells.height() / 10});
}

}  // namespace

Viewer::Viewer(EngineMaker maker, World world, const ViewerOptions& options, Size screen)
    : options_(options),
      session_(std::move(maker), options.engine, std::move(world)),
      camera_(session_.grid(), screen) {
    playback_.setSpeed(options.speed);
    playback_.setRunning(!options.paused);
    camera_.setScreen(screen);
    frameAfresh();
    vitals_.examine(session_, Vitals::Urgency::now);
}

std::optional<std::uint64_t> Viewer::seed() const {
    const auto& patch = session_.history().origin().soup;
    return patch ? std::optional{patch->soup.seed} : std::nullopt;
}

void Viewer::notify(std::string_view text, Notice::Kind kind) {
    notice_ = {printable(text), kind, {}};
}

bool Viewer::attempt(const std::function<void()>& work) {
    try {
        work();
        return true;
    } catch (const Refusal& refusal) {
        notify(refusal.what(), Notice::Kind::refusal);
    } catch (const std::bad_alloc&) {
        notify("there is not enough memory for that", Notice::Kind::refusal);
    }
    return false;
}

Camera::View Viewer::framing(const Rect& cells, Zoom limit) const {
    if (options_.zooming == ViewerOptions::Zooming::smoothly) return camera_.framing(cells, limit);
    const Pixels fit = pixelsOf(camera_.screen()) / pixelsOf({std::max<Coordinate>(cells.width(), 1),
                                                              std::max<Coordinate>(cells.height(), 1)});
    return camera_.centring(cells, std::min(Zoom{std::floor(std::log2(std::min(fit.x, fit.y)))}, limit));
}

Camera::View Viewer::fittingView() {
    const Zoom limit{std::min(options_.closeUp.level * 2, Camera::closest.level)};
    const Grid& grid = session_.grid();
    // A grid that is small enough to see whole is the better frame for whatever is in it.
    if (grid.finite())
        if (const auto whole = framing(grid.bounds(), Camera::closest); whole.zoom >= options_.closeUp)
            return whole;
    const Rect extent = session_.engine().extent();
    if (extent.empty()) return framing(Rect::centred(grid.size), limit);
    // A terminal has too few dots to spare any.
    if (options_.zooming == ViewerOptions::Zooming::inOctaves) return framing(extent, limit);
    return framing(withRoom(extent).intersected(grid.bounds()), limit);
}

void Viewer::frameAfresh() {
    const World& origin = session_.history().origin();
    Camera::View view = fittingView();
    if (origin.soup && !options_.fit && view.zoom < options_.closeUp)
        view = camera_.centring({}, options_.closeUp);
    camera_.jumpTo(view);
}

void Viewer::keepUpWithWorld() {
    const bool otherGrid = camera_.grid() != session_.grid();
    if (otherGrid) {
        // A camera far along a torus's copies would be lost on another grid.
        camera_.jumpTo({{camera_.grid().wrapped(camera_.view().centre.cell)}, camera_.view().zoom});
        camera_.setGrid(session_.grid());
        editor_.dropSelection();
    }
    // A reseed, a clearing or a change of rule should leave the view alone.
    const std::uint64_t arrivals = session_.revision().arrivals;
    if (std::exchange(framedArrivals_, arrivals) != arrivals || otherGrid) frameAfresh();
}

void Viewer::keepUpWithEngine() {
    std::string text;
    if (session_.engine().lost())
        text =
            session_.recover()
                ? "The graphics device was reset. The world is restored, but the last command was cut short"
                : "The graphics device was reset. The world is restored from its history";
    if (const auto warning = session_.engine().takeWarning()) text += (text.empty() ? "" : "; ") + *warning;
    if (!text.empty()) notify(text, Notice::Kind::warning);
}

bool Viewer::strobes() const {
    const Rule& rule = session_.engine().rule();
    return rule.fillsTheVoid() && !rule.survival.has(Counts::most);
}

Generations Viewer::play(Seconds budget) {
    Generations stepped;
    while (session_.jobs().idle()) {
        Generations wanted = playback_.owed();
        // Go on to a generation in the same phase as the one on screen.
        if (strobes() && (session_.generation() + wanted - shownGeneration_).count % 2 == 1)
            wanted = wanted == Generations::most() ? wanted - Generations{1} : wanted + Generations{1};
        // A settled plane would run through all 2^64 generations in one frame.
        wanted = std::min(wanted, Generations{1 << 24});
        const auto appointment = vitals_.settling().appointment();
        if (appointment > session_.generation())
            wanted = std::min(wanted, *appointment - session_.generation());
        if (wanted.count == 0) break;
        const auto [done, cost] = session_.advance(wanted, budget);
        budget -= cost;
        playback_.paid(done);
        stepped += done;
        vitals_.examine(session_, Vitals::Urgency::whenDue);
        if (done < wanted || budget <= Seconds{} || stepped.count >= 1 << 24) break;
    }
    return stepped;
}

void Viewer::follow() {
    const Rect extent = session_.engine().extent();
    if (extent.empty()) return;
    // Never closer than the user has chosen.
    const Camera::View view = framing(withRoom(extent), camera_.aimedZoom());
    // A glide would never catch a pattern that crosses the screen between two frames.
    const Pixels off = glm::abs(camera_.pixelOf(view.centre) / pixelsOf(camera_.screen()) - 0.5);
    if (std::max(off.x, off.y) > 0.25 && playback_.running())
        camera_.jumpTo(view);
    else
        camera_.glideTo(view);
}

void Viewer::reseedIfSettled(Seconds elapsed) {
    constexpr Seconds lingering{3};
    const bool waiting = options_.autoReseed && playback_.running() && vitals_.settling().period();
    settledFor_ = waiting ? settledFor_ + elapsed : Seconds{};
    if (settledFor_ < lingering) return;
    settledFor_ = {};
    reseed(freshSeed());
}

void Viewer::update(Seconds elapsed, Seconds budget) {
    keepUpWithEngine();
    const Stopwatch watch;
    const Generations before = session_.generation();
    const bool hadJobs = !session_.jobs().idle();
    attempt([&] { session_.jobs().work(budget); });
    if (hadJobs) budget -= watch.elapsed();
    Generations stepped = session_.generation() - std::min(before, session_.generation());

    if (session_.jobs().idle()) {
        attempt([&] { keepUpWithWorld(); });
        // Show what a command did before running on from it.
        if (hadJobs && session_.revision().leaps != shown_.leaps) {
            shownGeneration_ = session_.generation();
        } else if (playback_.running()) {
            playback_.tick(elapsed);
            const bool played = attempt([&] {
                vitals_.examine(session_, Vitals::Urgency::whenDue);
                stepped += play(budget);
            });
            if (!played && !session_.engine().lost()) playback_.setRunning(false);
        }
        const bool holdingStill = !playback_.running() && dragging_ != Tool::draw;
        attempt([&] {
            vitals_.examine(session_, holdingStill ? Vitals::Urgency::now : Vitals::Urgency::whenDue);
            if (following_ && (holdingStill || followRation_.due())) followRation_.spend([&] { follow(); });
        });
        reseedIfSettled(elapsed);
    } else if (camera_.grid() != session_.grid()) {
        attempt([&] { keepUpWithWorld(); });
    }

    const bool offPhase = (session_.generation() - shownGeneration_).count % 2 == 1;
    const bool sameEdits = session_.revision().edits == shown_.edits;
    if (!(strobes() && offPhase && sameEdits && playback_.running())) {
        shown_ = session_.revision();
        shownGeneration_ = session_.generation();
    }
    vitals_.countFrame(stepped);
    camera_.animate(options_.zooming == ViewerOptions::Zooming::smoothly ? elapsed : Seconds::max());
}

bool Viewer::idle() const {
    return !playback_.running() && session_.jobs().idle() && !camera_.gliding() && !session_.engine().lost();
}

void Viewer::windDown() try {
    keepUpWithEngine();
    camera_.animate(Seconds::max());
    session_.jobs().abandon(JobQueue::Resolve::weak);
    for (const Stopwatch watch; !session_.jobs().idle(); keepUpWithEngine()) {
        // Commands given just before quitting get their moment.
        if (watch.elapsed() > Seconds{0.5}) session_.jobs().abandon(JobQueue::Resolve::ordinary);
        if (!attempt([&] { session_.jobs().work(Seconds{0.1}); }) && !session_.engine().lost())
            lastRefusals_.push_back(notice_->text);
    }
    keepUpWithWorld();
    shown_ = session_.revision();
    vitals_.examine(session_, Vitals::Urgency::now);
} catch (const DeviceLost&) {
    // It ends, because a device that keeps failing is given up for the processor.
    windDown();
}

}  // namespace lifescope
