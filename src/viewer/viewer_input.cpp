// What the viewer does with keys and the pointer.

#include <glm/geometric.hpp>

#include <cmath>

#include "formats/setup.hpp"
#include "viewer/viewer.hpp"

namespace lifescope {

bool Viewer::perform(Action action) {
    bool known = true;
    attempt([&] { known = performOnWorld(action) || performOnView(action); });
    return known;
}

bool Viewer::performOnWorld(Action action) {
    switch (action) {
        case Action::toggleRunning:
            session_.jobs().abandon(JobQueue::Resolve::weak);
            playback_.setRunning(!playback_.running());
            break;
        case Action::stepForward:
        case Action::stepBack:
            playback_.setRunning(false);
            // A held key must not queue steps faster than they can be taken.
            if (session_.jobs().activity()) break;
            action == Action::stepForward ? session_.stepForward() : session_.stepBack();
            break;
        case Action::faster:
        case Action::slower:
            playback_.setSpeed(action == Action::faster ? playback_.speed().faster()
                                                        : playback_.speed().slower());
            notify("Speed: " + playback_.speed().text());
            break;
        case Action::restart:
        case Action::undo:
        case Action::redo:
            playback_.setRunning(false);
            action == Action::restart ? session_.restart()
            : action == Action::undo  ? session_.undo()
                                      : session_.redo();
            break;
        case Action::reseed: reseed(freshSeed()); break;
        case Action::clear:
            session_.replace([this] { return World{session_.grid(), session_.engine().rule()}; });
            break;
        case Action::dropGlider: editor_.dropGlider(cellUnderPointer()); break;
        case Action::turnGlider: notify(fmt::format("Gliders will head {}", editor_.turnGlider())); break;
        case Action::eraseSelection: editor_.refillSelection(std::nullopt); break;
        case Action::fillSelection: editor_.refillSelection(Soup{freshSeed(), options_.density}); break;
        case Action::flipLeftRight: editor_.transformStamp(Symmetry::flipLeftRight); break;
        case Action::flipUpDown: editor_.transformStamp(Symmetry::flipUpDown); break;
        case Action::turnAnticlockwise: editor_.transformStamp(Symmetry::turnAnticlockwise); break;
        case Action::turnClockwise: editor_.transformStamp(Symmetry::turnClockwise); break;
        case Action::cancel: cancel(); break;
        default: return false;
    }
    return true;
}

bool Viewer::performOnView(Action action) {
    const auto pan = [&](Pixels direction) {
        following_ = false;
        const Pixels screen = pixelsOf(camera_.screen());
        camera_.glideBy(-direction * std::ceil(std::min(screen.x, screen.y) / 8));
    };
    switch (action) {
        case Action::zoomIn: zoomBy(1); break;
        case Action::zoomOut: zoomBy(-1); break;
        case Action::actualSize: zoomBy(-camera_.aimedZoom().level); break;
        case Action::panLeft: pan({-1, 0}); break;
        case Action::panRight: pan({1, 0}); break;
        case Action::panUp: pan({0, -1}); break;
        case Action::panDown: pan({0, 1}); break;
        case Action::fit: camera_.glideTo(fittingView()); break;
        case Action::follow:
            following_ = !following_;
            notify(following_ ? "Following the pattern" : "No longer following");
            break;
        case Action::toggleGridLines:
            options_.look.gridLines = !options_.look.gridLines;
            notify(options_.look.gridLines ? "Grid lines on, when zoomed in" : "Grid lines off");
            break;
        case Action::nextTheme: {
            const auto place =
                std::ranges::find(themes, options_.look.theme, &Named<Theme>::value) - themes.begin();
            const auto& [name, theme] = themes.at((place + 1) % themes.size());
            options_.look.theme = theme;
            notify(fmt::format("Theme: {}", name));
            break;
        }
        default: return false;
    }
    return true;
}

void Viewer::cancel() {
    notice_.reset();
    if (session_.jobs().activity()) {
        // A save that was queued behind other work would now be of another world than was meant.
        if (session_.jobs().hasFirmJob()) notify("Cancelled; nothing was saved", Notice::Kind::warning);
        session_.jobs().abandon(JobQueue::Resolve::firm);
    } else if (!editor_.stamp().empty()) {
        editor_.dropStamp();
    } else {
        editor_.dropSelection();
    }
}

void Viewer::reseed(std::uint64_t seed, std::optional<Grid> grid) {
    session_.replace([this, seed, grid] {
        constexpr Size defaultPatch{512, 512};
        const Grid wanted = grid.value_or(session_.grid());
        const auto& old = session_.history().origin().soup;
        const Size patch = old && !session_.grid().finite() ? old->size : defaultPatch;
        return worldFrom(Soup{seed, options_.density},
                         {wanted.finite() ? wanted.size : patch, wanted.topology, session_.engine().rule()});
    });
}

void Viewer::paste(std::string_view text) {
    attempt([&] {
        const PatternFile file = readPatternText(text, "the clipboard");
        editor_.hold(file.cells);
        if (file.rule == session_.engine().rule()) return;
        notify(fmt::format("The pasted pattern is for {}, and the rule here is {}", file.rule.text(),
                           session_.engine().rule().text()),
               Notice::Kind::refusal);
    });
}

void Viewer::seek(Generations generation) {
    playback_.setRunning(false);
    session_.seek(generation);
}

void Viewer::zoomBy(double levels) {
    // Land on half levels, so that every other notch of the wheel makes cells a whole number of pixels.
    double level = camera_.aimedZoom().level + levels;
    if (options_.zooming == ViewerOptions::Zooming::inOctaves)
        level = levels > 0 ? std::ceil(level) : std::floor(level);
    else if (std::abs(levels) >= 0.5)
        level = std::round(2 * level) / 2;
    camera_.zoomTo({level}, following_ ? pixelsOf(camera_.screen()) / 2.0 : pointer());
}

void Viewer::scroll(double notches) {
    zoomBy(notches / 2);
}

void Viewer::point(std::optional<Pixels> pixel) {
    const Pixels from = pointer();
    pointer_ = pixel;
    if (!dragging_ || !pixel) return;
    draggedFor_ += glm::distance(from, *pixel);
    if (dragging_ == Tool::pan) {
        following_ = false;
        camera_.drag(*pixel - from);
    }
    if (dragging_ == Tool::draw) attempt([&] { editor_.extendStroke(cellUnderPointer()); });
    if (dragging_ == Tool::select) editor_.extendSelection(cellUnderPointer());
}

void Viewer::press(Tool tool) {
    if (tool == Tool::draw && !editor_.stamp().empty()) return editor_.dropStamp();
    dragging_ = tool;
    draggedFor_ = 0;
    if (tool == Tool::draw) attempt([&] { editor_.beginStroke(cellUnderPointer()); });
    if (tool == Tool::select) editor_.beginSelection(cellUnderPointer());
}

void Viewer::release() {
    constexpr double longestClick = 4;
    const bool clicked = std::exchange(dragging_, std::nullopt) == Tool::pan && draggedFor_ <= longestClick;
    if (!clicked) return;
    editor_.dropSelection();
    if (!editor_.stamp().empty()) attempt([&] { editor_.stampAt(cellUnderPointer()); });
}

}  // namespace lifescope
