#include "terminal/terminal.hpp"

#include <cstring>
#include <thread>

#include "core/do_all.hpp"
#include "platform/desktop_settings.hpp"
#include "platform/signals.hpp"
#include "terminal/screen.hpp"
#include "viewer/drawing_offer.hpp"
#include "viewer/status.hpp"

namespace lifescope {
namespace {

constexpr Seconds framePeriod{1.0 / 30};
constexpr Seconds steppingBudget{0.022};
/// Nobody is waiting for plain frames but to read them, so this need only be short enough for Ctrl+C.
constexpr Seconds plainBudget{0.2};
constexpr Size plainSize{80, 24};

std::string statusText(Viewer& viewer) {
    if (const auto activity = viewer.activity())
        return fmt::format(" {} {:.0f}% {} (Esc cancels)", activity->label, 100 * activity->fraction,
                           timeLeftText(*activity));
    if (const Message* notice = viewer.notices().current()) {
        std::string line;
        for (std::string_view rest = notice->text; !rest.empty();)
            line.append(line.empty() ? " " : "; ").append(takeUntil(rest, "\n"));
        return line;
    }
    std::string text;
    for (const StatusItem& item : statusItems(viewer))
        if (!item.value.empty()) text += fmt::format(" {}{}{} ", item.label, item.value, item.unit);
    return text;
}

std::vector<std::string> helpLines(Size screen) {
    constexpr Coordinate columnWidth = 40;
    std::vector<std::string> entries;
    for (const Control& control : controls())
        if (control.where == Control::Where::everywhere)
            entries.push_back(fmt::format(" {}: {}", control.inputText(), control.effect));
    const Coordinate rows =
        divideUp(std::ssize(entries), std::max<Coordinate>(screen.width / columnWidth, 1));
    std::vector<std::string> lines(rows);
    for (Coordinate index = 0; const std::string& entry : entries)
        lines[index++ % rows] += fmt::format("{:<{}.{}}", entry, columnWidth, columnWidth);
    return lines;
}

class Console {
public:
    Console(TerminalScreen& screen, Viewer& viewer, DrawingOffer& offer, Glyphs glyphs)
        : screen_(screen), viewer_(viewer), offer_(offer), glyphs_(glyphs) {
        // A grid exactly as tall as the terminal, as in the classic display, gets every row.
        statusShown_ = viewer.frame().grid.size.height != dotsIn(screen.size(), glyphs).height;
        followSize();
        viewer.framing().frameAfresh();
        viewer.refresh();
        const std::string name = viewer.frame().notes->name.substr(0, 100);
        if (statusShown_)
            viewer.notices().show(fmt::format("{}{}H is help, Q quits", name, name.empty() ? "" : ": "));
    }

    void run(std::optional<std::uint64_t> frames) {
        Stopwatch sinceFrame;
        draw();
        for (std::uint64_t frame = 0; frame != frames && !quitting_ && !interrupted();) {
            const bool resting =
                viewer_.idle() && viewer_.notices().current() == nullptr && !noticeShown_ && !frames;
            bool touched = false;
            while (const auto input = screen_.read((resting && !touched ? Seconds{0.25} : framePeriod) -
                                                   sinceFrame.elapsed())) {
                handle(*input);
                touched = true;
            }
            const Seconds elapsed = std::exchange(sinceFrame, {}).elapsed();
            if (resting && !touched) continue;
            followSize();
            viewer_.update(std::min(elapsed, 2 * framePeriod), steppingBudget);
            draw();
            ++frame;
        }
    }

private:
    void followSize() {
        viewer_.camera().setScreen(
            dotsIn({screen_.size().width, screen_.size().height - (statusShown_ ? 1 : 0)}, glyphs_));
    }

    void handle(const TerminalScreen::Input& input) {
        using Kind = TerminalScreen::Input::Kind;
        if (input.kind == Kind::key) return handleKey(input.key);
        viewer_.pointer().moveTo(dotAt(input.place, glyphs_));
        if (input.kind == Kind::press) viewer_.pointer().press(input.tool);
        if (input.kind == Kind::release) viewer_.pointer().release();
        if (input.kind == Kind::scroll) viewer_.pointer().scroll(input.notches);
    }

    void handleKey(std::string_view key) {
        if (offer_.count() != 0 && key == "Y") return offer_.restoreLatest();
        if (offer_.count() != 0 && key == "D") return offer_.discardLatest();
        // A terminal sends nameless keys of its own, as when it is resized.
        if (!key.empty()) offer_.decline();
        const Control* control = controlFor(key);
        if (control == nullptr || control->where == Control::Where::window) return;
        const Action action = *control->action;
        if (action == Action::quit) quitting_ = true;
        if (action == Action::togglePanel) statusShown_ = !statusShown_;
        helpShown_ = action == Action::help && !helpShown_;
        viewer_.perform(action);
    }

    void draw() {
        const Theme& theme = viewer_.options().look.theme;
        if (const RenderedView* view = viewer_.frame().view(ViewId::main))
            screen_.draw(TextFrame(*view, glyphs_, screen_.shading()), theme);
        if (offer_.count() != 0)
            screen_.writeLine(0, fmt::format(" {} Y restores, D discards", offer_.text()), theme);
        noticeShown_ = viewer_.notices().current() != nullptr;
        if (statusShown_ || noticeShown_)
            screen_.writeLine(screen_.size().height - 1, statusText(viewer_), theme);
        if (helpShown_)
            for (Coordinate row = 0; const std::string& line : helpLines(screen_.size()))
                screen_.writeLine(row++, line, theme);
        screen_.present();
    }

    TerminalScreen& screen_;
    Viewer& viewer_;
    DrawingOffer& offer_;
    Glyphs glyphs_;
    bool statusShown_ = true;
    bool noticeShown_ = false;
    bool helpShown_ = false;
    bool quitting_ = false;
};

/// It first lets the step or the command that is under way finish.
std::string plainFrame(Viewer& viewer, Glyphs glyphs) {
    for (;; viewer.refresh(plainBudget)) {
        if (const Message* notice = viewer.notices().current()) {
            if (notice->kind != Message::Kind::warning) throw Refusal("{}", notice->text);
            printMessage(notice->text);
            viewer.notices().dismiss();
        }
        const Frame& frame = viewer.frame();
        if (interrupted()) return "";
        if (frame.behind || !viewer.caughtUp()) continue;
        return fmt::format("{}generation {}, population {}\n",
                           TextFrame(*frame.view(ViewId::main), glyphs, TextFrame::Shading::none).plainText(),
                           frame.generation.number.text(), frame.population.text());
    }
}

/// Each is a whole step on from the last. With no number of frames, they come at the terminal's pace until
/// the reader has had enough.
void printFrames(Viewer& viewer, const TerminalOptions& options) {
    viewer.refresh();
    for (std::uint64_t frame = 1; !interrupted(); ++frame) {
        const Stopwatch watch;
        if (!writeAll(Descriptor::standardOutput, plainFrame(viewer, options.glyphs))) {
            if (errno == EPIPE) return;
            throw Refusal("cannot write to standard output: {}", std::strerror(errno));
        }
        if (frame == options.frames || !viewer.playback().running()) return;
        viewer.update(framePeriod, plainBudget);
        if (!options.frames) std::this_thread::sleep_for(framePeriod - watch.elapsed());
    }
}

}  // namespace

void runTerminal(const std::function<World(Size)>& world, EngineSource& engines, ViewerOptions viewerOptions,
                 const TerminalOptions& options, const std::function<void(Viewer&)>& atExit) {
    const bool interactive = isTerminal(Descriptor::standardOutput);
    const Glyphs glyphs = interactive && !adoptUnicodeLocale() ? Glyphs::ascii : options.glyphs;
    // ncurses could tell, but a file should be read before the screen is taken over.
    const Size characters = terminalSize().value_or(plainSize);
    const Size dots = dotsIn({characters.width, characters.height - (interactive ? 1 : 0)}, glyphs);
    viewerOptions.framing.zooming = FramingOptions::Zooming::inOctaves;
    viewerOptions.framing.closeUp = {0};
    viewerOptions.delivery = Delivery::inMemory;
    if (interactive) {
        viewerOptions.simulation.drawingsFolder = settingsFolder();
    } else {
        viewerOptions.counting = Urgency::now;
        viewerOptions.patience = forever;
    }
    Viewer viewer(engines, world(dots), viewerOptions, dots);
    DrawingOffer offer(viewer);
    catchInterruptions();
    if (interactive) {
        TerminalScreen screen;
        Console(screen, viewer, offer, glyphs).run(options.frames);
    } else {
        printFrames(viewer, options);
    }
    std::ranges::for_each(viewer.windDown(), printMessage);
    doAll({[&] { atExit(viewer); }, [&] { viewer.finishKeeping(); }});
}

}  // namespace lifescope
