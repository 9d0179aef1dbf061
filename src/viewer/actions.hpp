#pragma once

#include <optional>
#include <span>
#include <string>

namespace lifescope {

enum class Action {
    // The viewer does these.
    toggleRunning,
    stepForward,
    stepBack,
    faster,
    slower,
    flatOut,
    restart,
    reseed,
    clear,
    mutateRule,
    zoomIn,
    zoomOut,
    panLeft,
    panRight,
    panUp,
    panDown,
    fit,
    follow,
    actualSize,
    dropGlider,
    turnGlider,
    nextState,
    previousState,
    undo,
    redo,
    selectAll,
    shrinkSelection,
    eraseSelection,
    fillSelection,
    flipLeftRight,
    flipUpDown,
    turnAnticlockwise,
    turnClockwise,
    nudgeLeft,
    nudgeRight,
    nudgeUp,
    nudgeDown,
    stepPhase,
    nextBlend,
    identify,
    takeCensus,
    newWorld,
    cancel,
    toggleGridLines,
    nextTheme,
    nextLook,
    toggleTiling,
    tour,
    // The front end does these.
    copy,
    cut,
    paste,
    open,
    openClipboard,
    save,
    saveAs,
    togglePanel,
    toggleInterface,
    help,
    fullScreen,
    screenshot,
    record,
    quit,
};

/// A row of the one table from which come the key handling, the help and docs/controls.md.
struct Control {
    enum class Where { everywhere, window };

    std::string_view group;
    /// Key names, apart by spaces; or for the mouse, a description.
    std::string_view inputs;
    std::string_view effect;
    /// None for the mouse.
    std::optional<Action> action;
    Where where = Where::everywhere;

    /// As in "Space or Enter".
    [[nodiscard]] std::string inputText(std::string_view between = " or ") const;
};

std::span<const Control> controls();
const Control& controlFor(Action action);

/// A key is named by its character, with letters in capitals, or by a word; "Ctrl+" and "Shift+" go in front.
/// Shift is named only with letters and arrows.
const Control* controlFor(std::string_view key);

/// Whether holding the key down should keep doing it.
bool repeats(Action action);

}  // namespace lifescope
