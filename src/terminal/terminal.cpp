#include "terminal/terminal.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstring>
#include <thread>

#include "core/interruption.hpp"
#include "formats/atomic_file.hpp"
#include "terminal/screen.hpp"
#include "viewer/status.hpp"

namespace lifescope {
namespace {

constexpr Seconds framePeriod{1.0 / 30};
constexpr Seconds steppingBudget{0.022};
constexpr Size plainSize{80, 24};

std::string statusText(Viewer& viewer) {
    if (const auto activity = viewer.session().jobs().activity())
        return fmt::format(" {} {:.0f}% (Esc cancels)", activity->label, 100 * activity->fraction);
    if (const Notice* notice = viewer.notice()) return " " + notice->text;
    std::string text;
    for (const StatusItem& item : statusItems(viewer))
        text += fmt::format(" {}{}{} ", item.label, item.value, item.unit);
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
    Console(TerminalScreen& screen, Viewer& viewer, Glyphs glyphs)
        : screen_(screen), viewer_(viewer), glyphs_(glyphs) {
        // A grid exactly as tall as the terminal, as in the classic display, gets every row.
        statusShown_ = viewer.session().grid().size.height != dotsIn(screen.size(), glyphs).height;
        followSize();
        viewer.frameAfresh();
        const std::string name = viewer.session().history().origin().notes.name.substr(0, 100);
        if (statusShown_)
            viewer.notify(fmt::format("{}{}H is help, Q quits", name, name.empty() ? "" : ": "));
    }

    void run(std::optional<std::uint64_t> frames) {
        Stopwatch sinceFrame;
        draw();
        for (std::uint64_t frame = 0; frame != frames && !quitting_ && !interrupted();) {
            const bool resting = viewer_.idle() && viewer_.notice() == nullptr && !noticeShown_ && !frames;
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
        viewer_.point(dotAt(input.place, glyphs_));
        if (input.kind == Kind::press) viewer_.press(input.tool);
        if (input.kind == Kind::release) viewer_.release();
        if (input.kind == Kind::scroll) viewer_.scroll(input.notches);
    }

    void handleKey(std::string_view key) {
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
        viewer_.attempt([&] { screen_.draw(TextFrame(viewer_, glyphs_, screen_.shading()), theme); });
        noticeShown_ = viewer_.notice() != nullptr;
        if (statusShown_ || noticeShown_)
            screen_.writeLine(screen_.size().height - 1, statusText(viewer_), theme);
        if (helpShown_)
            for (Coordinate row = 0; const std::string& line : helpLines(screen_.size()))
                screen_.writeLine(row++, line, theme);
        screen_.present();
    }

    TerminalScreen& screen_;
    Viewer& viewer_;
    Glyphs glyphs_;
    bool statusShown_ = true;
    bool noticeShown_ = false;
    bool helpShown_ = false;
    bool quitting_ = false;
};

std::string plainFrame(Viewer& viewer, Glyphs glyphs) try {
    return fmt::format("{}generation {}, population {}\n",
                       TextFrame(viewer, glyphs, TextFrame::Shading::none).plainText(),
                       viewer.session().generation().count, viewer.session().engine().population());
} catch (const DeviceLost&) {
    viewer.windDown();
    return plainFrame(viewer, glyphs);
}

/// Each is a whole step on from the last. With no number of frames, they come at the terminal's pace until
/// the reader has had enough.
void printFrames(Viewer& viewer, const TerminalOptions& options) {
    for (std::uint64_t frame = 1; !interrupted(); ++frame) {
        const Stopwatch watch;
        if (!writeAll(STDOUT_FILENO, plainFrame(viewer, options.glyphs))) {
            if (errno == EPIPE) return;
            throw Refusal("cannot write to standard output: {}", std::strerror(errno));
        }
        if (frame == options.frames || !viewer.playback().running()) return;
        // An update may go on other work, such as restoring the world, and not step at all.
        const Generations shown = viewer.session().generation();
        do viewer.update(framePeriod, steppingBudget);
        while (viewer.playback().running() && !interrupted() &&
               (viewer.playback().owed().count != 0 || viewer.session().generation() == shown ||
                viewer.session().isRecovering()));
        if (const auto notice = viewer.takeNotice()) {
            if (notice->kind != Notice::Kind::warning) throw Refusal("{}", notice->text);
            fmt::print(stderr, "lifescope: {}\n", notice->text);
        }
        if (!options.frames) std::this_thread::sleep_for(framePeriod - watch.elapsed());
    }
}

Size terminalSize() {
    winsize size{};
    // ncurses could tell, but a file should be read before the screen is taken over.
    const bool known = ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 && size.ws_row > 0;
    return known ? Size{size.ws_col, size.ws_row} : plainSize;
}

}  // namespace

void runTerminal(const std::function<World(Size)>& world, EngineMaker maker, ViewerOptions viewerOptions,
                 const TerminalOptions& options, const std::function<void(Viewer&)>& atExit) {
    const bool interactive = isatty(STDOUT_FILENO) != 0;
    const Glyphs glyphs = interactive && !TerminalScreen::hasUnicode() ? Glyphs::ascii : options.glyphs;
    const Size characters = terminalSize();
    const Size dots = dotsIn({characters.width, characters.height - (interactive ? 1 : 0)}, glyphs);
    viewerOptions.zooming = ViewerOptions::Zooming::inOctaves;
    viewerOptions.closeUp = {0};
    Viewer viewer(std::move(maker), world(dots), viewerOptions, dots);
    catchInterruptions();
    if (interactive) {
        TerminalScreen screen;
        Console(screen, viewer, glyphs).run(options.frames);
    } else {
        printFrames(viewer, options);
    }
    viewer.windDown();
    atExit(viewer);
}

}  // namespace lifescope
