#include "viewer/actions.hpp"

#include <algorithm>
#include <array>

#include "core/text.hpp"

namespace lifescope {
namespace {

using enum Action;
constexpr auto window = Control::Where::window;

constexpr auto controlTable = std::to_array<Control>({
    {"Time", "Space Enter", "run or pause", toggleRunning},
    {"Time", ".", "a generation forward", stepForward},
    {"Time", ",", "a generation back", stepBack},
    {"Time", "+ =", "faster: double the step", faster},
    {"Time", "-", "slower", slower},
    {"Time", "0", "flat out, and ever faster", flatOut},
    {"Time", "Ctrl+R", "back to the start", restart},
    {"Time", "R", "reseed", reseed},
    {"Time", "C", "clear", clear},
    {"Time", "M", "mutate the rule", mutateRule},

    {"View", "wheel", "zoom at the cursor", std::nullopt},
    {"View", "left or middle drag", "pan", std::nullopt},
    {"View", "]", "zoom in", zoomIn},
    {"View", "[", "zoom out", zoomOut},
    {"View", "Left", "pan left", panLeft},
    {"View", "Right", "pan right", panRight},
    {"View", "Up", "pan up", panUp},
    {"View", "Down", "pan down", panDown},
    {"View", "F", "fit the pattern", fit},
    {"View", "Shift+F", "follow the pattern", follow},
    {"View", "1", "one pixel a cell", actualSize},
    {"View", "L", "grid lines", toggleGridLines, window},
    {"View", "T", "next theme", nextTheme},
    {"View", "V", "next look", nextLook, window},
    {"View", "W", "tile a torus over the screen", toggleTiling},
    {"View", "Shift+T", "tour, until any input", tour, window},

    {"Edit", "right drag", "draw, or erase what it would draw", std::nullopt},
    {"Edit", "K", "draw in the next state", nextState},
    {"Edit", "Shift+K", "draw in the state before", previousState},
    {"Edit", "G", "drop a glider at the cursor", dropGlider},
    {"Edit", "Shift+G", "turn the glider's heading", turnGlider},
    {"Edit", "Ctrl+Z", "undo", undo},
    {"Edit", "Ctrl+Y Ctrl+Shift+Z", "redo", redo},
    {"Edit", "Esc", "cancel a job, stamp or selection", cancel},
    {"Build", "Shift + left drag", "select, or move the selection", std::nullopt, window},
    {"Build", "Ctrl+A", "select all", selectAll, window},
    {"Build", "S", "shrink the selection to its cells", shrinkSelection, window},
    {"Build", "Ctrl+C", "copy the selection, or all", copy, window},
    {"Build", "Ctrl+X", "cut the selection", cut, window},
    {"Build", "Ctrl+V", "paste; click to stamp", paste, window},
    {"Build", "Delete Backspace", "clear the selection", eraseSelection, window},
    {"Build", "Shift+R", "fill the selection at random", fillSelection, window},
    {"Build", "X", "flip left to right", flipLeftRight, window},
    {"Build", "Y", "flip top to bottom", flipUpDown, window},
    {"Build", "<", "turn anticlockwise", turnAnticlockwise, window},
    {"Build", ">", "turn clockwise", turnClockwise, window},
    {"Build", "Shift+Left", "nudge left", nudgeLeft, window},
    {"Build", "Shift+Right", "nudge right", nudgeRight, window},
    {"Build", "Shift+Up", "nudge up", nudgeUp, window},
    {"Build", "Shift+Down", "nudge down", nudgeDown, window},
    {"Build", "P", "the stamp's next phase", stepPhase, window},
    {"Build", "Shift+M", "paste mode: or, copy, xor", nextBlend, window},
    {"Build", "I", "identify an object, or the selection", identify},
    {"Build", "Shift+I", "take a census", takeCensus, window},
    {"Program", "Ctrl+N", "new: an empty plane", newWorld, window},
    {"Program", "Ctrl+O", "open a file", open, window},
    {"Program", "Ctrl+Shift+O", "open the clipboard", openClipboard, window},
    {"Program", "Ctrl+S", "save", save, window},
    {"Program", "Ctrl+Shift+S", "save as", saveAs, window},
    {"Program", "F12", "screenshot", screenshot, window},
    {"Program", "F9", "start or stop a film", record, window},
    {"Program", "Tab", "panel; in a terminal, status line", togglePanel},
    {"Program", "U", "hide or show all the interface", toggleInterface, window},
    {"Program", "F11", "full screen", fullScreen, window},
    {"Program", "H F1 ?", "help", help},
    {"Program", "Ctrl+Q", "quit (in a terminal, Q too)", quit},
});

}  // namespace

std::string Control::inputText(std::string_view between) const {
    if (!action) return std::string(inputs);
    std::string text;
    for (std::string_view rest = inputs; !rest.empty();)
        text.append(text.empty() ? "" : between).append(takeUntil(rest, " "));
    return text;
}

std::span<const Control> controls() {
    return controlTable;
}

const Control& controlFor(Action action) {
    return *std::ranges::find(controlTable, action, &Control::action);
}

const Control* controlFor(std::string_view key) {
    for (const Control& control : controlTable)
        for (std::string_view rest = control.inputs; control.action && !rest.empty();)
            if (takeUntil(rest, " ") == key) return &control;
    return nullptr;
}

bool repeats(Action action) {
    constexpr std::array repeating{stepForward, stepBack, faster,    slower,        zoomIn,
                                   zoomOut,     panLeft,  panRight,  panUp,         panDown,
                                   undo,        redo,     nextState, previousState, nudgeLeft,
                                   nudgeRight,  nudgeUp,  nudgeDown, stepPhase};
    return std::ranges::find(repeating, action) != repeating.end();
}

}  // namespace lifescope
