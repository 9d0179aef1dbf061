#include "viewer/viewer.hpp"

#include "core/arrangement.hpp"
#include "viewer/palette.hpp"

namespace lifescope {
namespace {

constexpr std::size_t mostQueuedSteps = 3;

/// Gives it the value of the table's next row, and returns that row's name.
template <class Value>
std::string_view moveOn(Value& value, const auto& table) {
    const auto* row = std::ranges::find(table, value, &Named<Value>::value);
    const Named<Value>& next = table.end() - row > 1 ? row[1] : table.front();
    value = next.value;
    return next.name;
}

}  // namespace

Viewer::Viewer(EngineSource& engines, World world, const ViewerOptions& options, Size screen)
    : options_(options),
      simulation_(engines, std::move(world), options.simulation),
      camera_(frame().grid, screen) {
    camera_.setScreen(screen);
    if (frame().soup) options_.soup = frame().soup->soup;
    framing_.keepUp(*simulation_.frame({.extent = Urgency::now, .gliders = options.gliders}, forever));
    if (!frame().examined) throw Refusal("{}", simulation_.inbox().take().back().text);
    // Only now, or the first frame could be one made in the middle of loading.
    simulation_.setPace({!options.paused, options.speed});
}

bool Viewer::perform(Action action) {
    bool known = true;
    notices_.attempt(
        [&] { known = performOnWorld(action) || performOnCells(action) || performOnView(action); });
    return known;
}

bool Viewer::performOnWorld(Action action) {
    const auto pauseFor = [&](Command command) {
        playback_.setRunning(false);
        commands_.post(std::move(command));
    };
    switch (action) {
        case Action::toggleRunning:
            commands_.cancelSeeks();
            playback_.setRunning(!playback_.running());
            break;
        case Action::stepForward:
        case Action::stepBack:
            // A held key must not queue steps faster than they can be taken, but a few presses must all
            // count.
            if (activity() && commands_.size() >= mostQueuedSteps) return playback_.setRunning(false), true;
            pauseFor(action == Action::stepForward ? Command(command::StepForward{}) : command::StepBack{});
            break;
        case Action::faster:
        case Action::slower:
        case Action::flatOut:
            playback_.setSpeed(action == Action::flatOut  ? Speed::flatOut()
                               : action == Action::faster ? playback_.speed().faster()
                                                          : playback_.slower());
            notices_.show("Speed: " + playback_.speed().text());
            break;
        case Action::restart: pauseFor(command::Restart{}); break;
        case Action::undo:
        case Action::redo:
            selection_.dropIfMoved();
            pauseFor(action == Action::undo ? Command(command::Undo{}) : command::Redo{});
            break;
        case Action::newWorld:
            pauseFor(command::Begin{
                {.rule = failureOf([&] { requireRunnable(frame().rule, {}); }) ? Rule{} : frame().rule}});
            break;
        case Action::reseed: reseed(freshSeed()); break;
        case Action::clear: commands_.post(command::Clear{}); break;
        case Action::mutateRule: mutateRule(); break;
        case Action::cancel: cancel(); break;
        default: return false;
    }
    return true;
}

bool Viewer::performOnCells(Action action) {
    // These are for the stamp, if there is one.
    const auto requireEither = [&] {
        if (hand_.empty() && !selection_.region())
            throw Refusal("there is no stamp or selection; paste one, or hold Shift and drag");
    };
    const auto transform = [&](Symmetry symmetry) {
        requireEither();
        hand_.empty() ? selection_.transform(symmetry) : hand_.transform(symmetry);
    };
    const auto nudge = [&](Point step) {
        requireEither();
        // A held key must not queue moves faster than they can be made.
        if (!activity()) hand_.empty() ? selection_.nudge(step) : hand_.nudge(step);
    };
    switch (action) {
        case Action::nextState: movePen(1); break;
        case Action::previousState: movePen(-1); break;
        case Action::dropGlider: pen_.dropGlider(pointer_.cell()); break;
        case Action::turnGlider: notices_.show(fmt::format("Gliders will head {}", pen_.turnGlider())); break;
        case Action::selectAll:
            hand_.drop();
            selection_.selectAll();
            break;
        case Action::shrinkSelection: selection_.shrink(); break;
        case Action::eraseSelection: selection_.refill(std::nullopt); break;
        case Action::fillSelection: selection_.refill(Soup{freshSeed(), options_.soup.density}); break;
        case Action::flipLeftRight: transform(Symmetry::flipLeftRight); break;
        case Action::flipUpDown: transform(Symmetry::flipUpDown); break;
        case Action::turnAnticlockwise: transform(Symmetry::turnAnticlockwise); break;
        case Action::turnClockwise: transform(Symmetry::turnClockwise); break;
        case Action::nudgeLeft: nudge({-1, 0}); break;
        case Action::nudgeRight: nudge({1, 0}); break;
        case Action::nudgeUp: nudge({0, -1}); break;
        case Action::nudgeDown: nudge({0, 1}); break;
        case Action::stepPhase: hand_.stepPhase(); break;
        case Action::nextBlend: {
            Blend blend = hand_.blend();
            notices_.show(fmt::format("Paste mode: {}", moveOn(blend, blendNames)));
            hand_.setBlend(blend);
            break;
        }
        case Action::identify: findings_.identify(selection_.region(), pointer_.cell()); break;
        case Action::takeCensus: findings_.takeCensus(selection_.region()); break;
        default: return false;
    }
    return true;
}

bool Viewer::performOnView(Action action) {
    switch (action) {
        case Action::zoomIn: framing_.zoomBy(1, pointer_.pixel()); break;
        case Action::zoomOut: framing_.zoomBy(-1, pointer_.pixel()); break;
        case Action::actualSize: framing_.zoomBy(-camera_.aimedZoom().level, pointer_.pixel()); break;
        case Action::panLeft: framing_.pan({-1, 0}); break;
        case Action::panRight: framing_.pan({1, 0}); break;
        case Action::panUp: framing_.pan({0, -1}); break;
        case Action::panDown: framing_.pan({0, 1}); break;
        case Action::fit: framing_.fit(); break;
        case Action::follow:
            framing_.setFollowing(!framing_.following());
            notices_.show(framing_.following() ? "Following the pattern" : "No longer following");
            break;
        case Action::toggleGridLines:
            options_.look.gridLines = !options_.look.gridLines;
            notices_.show(options_.look.gridLines ? "Grid lines on, when zoomed in" : "Grid lines off");
            break;
        case Action::nextTheme:
            notices_.show(fmt::format("Theme: {}", moveOn(options_.look.theme, themes)));
            break;
        case Action::nextLook:
            notices_.show(fmt::format("Look: {}", moveOn(options_.look.effects, looks)));
            break;
        case Action::toggleTiling:
            options_.tiled = !options_.tiled;
            notices_.show(options_.tiled ? "A torus is tiled over the screen"
                                         : "A torus shows each cell once");
            break;
        case Action::tour: beginTour(); break;
        default: return false;
    }
    return true;
}

void Viewer::cancel() {
    notices_.dismiss();
    findings_.dropHighlight();
    if (activity())
        commands_.cancelAll();
    else if (frame().longStep)
        playback_.setRunning(false);
    else if (!hand_.empty())
        hand_.drop();
    else
        selection_.drop();
}

void Viewer::mutateRule() {
    const Rule rule = mutated(frame().rule, freshSeed());
    // The same soup again shows best what the change does.
    commands_.post(frame().soup ? Command(command::Reseed{frame().soup->soup, std::nullopt, rule})
                                : command::Reshape{rule},
                   [this, rule](const Outcome&) { notices_.show("Rule: " + rule.text()); });
}

void Viewer::movePen(int states) {
    const Rule& rule = frame().rule;
    if (rule.states == 2) throw Refusal("this rule has only one state to draw in");
    pen_.setState(1 + modulo(pen_.state() - 1 + states, rule.states - 1));
    notices_.show("Drawing state " + describeState(pen_.state(), rule));
}

void Viewer::beginTour() {
    if (!tour_) speedBeforeTour_ = playback_.speed();
    tour_.emplace(freshSeed(), options_.tourPlan);
    framing_.setFollowing(false);
    hand_.drop();
    commands_.cancelSeeks();
    playback_.setRunning(true);
}

void Viewer::leadTour(Seconds elapsed) {
    tour_->advance(elapsed, frame(), camera_);
    playback_.setSpeed(tour_->speed());
    if (!frame().grid.finite()) watchExtent();
    if (const auto survey = tour_->surveyWanted(frame())) watch(ViewId::survey, *survey);
    if (auto next = tour_->nextWorld(frame()))
        commands_.post(std::move(*next), [this](const Outcome&) { playback_.setRunning(true); });
}

void Viewer::endTour() {
    if (std::exchange(tour_, std::nullopt)) playback_.setSpeed(speedBeforeTour_);
}

void Viewer::reseed(std::uint64_t seed, std::optional<Grid> grid) {
    Soup soup = options_.soup;
    soup.seed = seed;
    commands_.post(command::Reseed{soup, grid});
}

void Viewer::sow(const Preset& preset) {
    commands_.post(command::Reseed{
        {freshSeed(), preset.density, preset.kind, options_.soup.symmetry}, std::nullopt, preset.rule()});
}

void Viewer::paste(std::string text) {
    notices_.attempt([&] { hand_.paste(std::move(text)); });
}

void Viewer::save(std::optional<std::filesystem::path> path) {
    commands_.post(command::Save{std::move(path)},
                   [this](const Outcome& outcome) { notices_.show("Saved " + outcome.text); });
}

void Viewer::seek(const Generation& generation) {
    playback_.setRunning(false);
    commands_.post(command::Seek{generation});
}

void Viewer::fetch(std::optional<Seconds> elapsed, Seconds budget, Seconds patience) {
    const Stopwatch watch;
    const Seconds allowed = budget + patience;
    const Urgency urgency = !playback_.running() && !pointer_.drawing() ? Urgency::now : Urgency::whenDue;
    // Only the first request of a frame plays.
    const auto ask = [&](std::map<ViewId, Camera> views, std::optional<Urgency> extent) {
        simulation_.frame(
            {std::move(views), options_.delivery, std::exchange(elapsed, std::nullopt),
             std::exchange(budget, {}), std::max(urgency, options_.counting), extent, options_.gliders,
             !hand_.stamp().empty() && pointer_.present() ? std::optional{hand_.stampFor(pointer_.cell())}
                                                          : std::nullopt},
            allowed - watch.elapsed());
        if (frame().grid != camera_.grid()) selection_.drop();
        if (pen_.state() >= frame().rule.states) pen_.setState(1);
        framing_.keepUp(frame());
    };
    const auto askForPicture = [&] {
        auto views = otherViews_;
        views.insert_or_assign(ViewId::main, camera_);
        ask(std::move(views), extentWatched_ ? std::optional{urgency} : std::nullopt);
    };

    const std::uint64_t worlds = frame().revision.worlds;
    const std::uint64_t arrivals = frame().revision.arrivals;
    camera_.setTiled(options_.tiled || tour_);
    const Seconds passed = elapsed.value_or(Seconds{});
    if (framing_.waiting() || framing_.following()) ask({}, framing_.waiting() ? Urgency::now : urgency);
    framing_.animate(passed);
    const bool aimed = !framing_.waiting();
    askForPicture();
    if (aimed && framing_.waiting()) {
        // The frame brought a new world.
        ask({}, Urgency::now);
        askForPicture();
    }
    if (frame().revision.worlds != worlds) findings_.forget();
    if (frame().revision.arrivals != arrivals) selection_.drop();
    if (frame().revision.worlds != worlds && frame().soup) options_.soup = frame().soup->soup;
    otherViews_.clear();
    extentWatched_ = false;

    commands_.collect();
    notices_.showAll(simulation_.inbox().take());
    notices_.attempt([&] { hand_.collect(); });
    hand_.empty() ? selection_.keepUp() : selection_.drop();
}

void Viewer::update(Seconds elapsed, Seconds budget) {
    if (tour_) leadTour(elapsed);
    fetch(elapsed, budget, options_.patience);
    playback_.countFrame(frame(), elapsed);
    constexpr Seconds lingering{3};
    if (options_.autoReseed && !tour_ && playback_.settledFor() >= lingering && caughtUp())
        reseed(freshSeed());
}

void Viewer::refresh(Seconds budget) {
    fetch(std::nullopt, budget, forever);
}

bool Viewer::idle() const {
    return !playback_.running() && !tour_ && caughtUp() && !camera_.gliding() &&
           !(framing_.waiting() && frame().examined) && !hand_.busy() && simulation_.inbox().empty();
}

std::vector<std::string> Viewer::windDown() {
    playback_.setRunning(false);
    std::vector<std::string> refusals = commands_.finish();
    camera_.animate(Seconds::max());
    do refresh(Seconds{0.1});
    while (!caughtUp());
    return refusals;
}

}  // namespace lifescope
