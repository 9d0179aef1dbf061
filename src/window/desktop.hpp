#pragma once

#include <deque>

#include "window/bars.hpp"
#include "window/capture.hpp"
#include "window/file_dialog.hpp"
#include "window/gui.hpp"
#include "window/minimap.hpp"
#include "window/panel.hpp"
#include "window/status_line.hpp"

namespace lifescope {

/// What is in the window: it turns SDL's events into the viewer's input, and draws the viewer.
class Desktop {
public:
    Desktop(const gl::Context& context, Viewer& viewer, Settings& settings, float interfaceScale);

    /// Handles the events that have come, or as many as one frame can. Returns whether there were any.
    bool handleEvents();
    /// The answer is what the frame cost the processor or the device, whichever is more.
    Pending<Seconds> draw();
    /// Lets go of all that it has on a lost device. It starts afresh when next used.
    void dropGraphics();

    [[nodiscard]] bool quitting() const { return quitting_; }
    /// Whether frames must keep coming though nothing happens.
    [[nodiscard]] bool animating() const { return capture_.busy() || !events_.empty(); }
    [[nodiscard]] Painter& painter() { return graphics().painter; }
    [[nodiscard]] Capture& capture() { return capture_; }

private:
    struct Graphics {
        explicit Graphics(const gl::Context& context) : gui(context) {}

        Gui gui;
        Painter painter;
        Minimap minimap;
    };

    Graphics& graphics();
    void handle(const SDL_Event& event);
    /// Ends a tour at any sign of a user. Returns whether that is all that the event is to do.
    bool takesOver(const SDL_Event& event);
    void handleKey(const SDL_Event& event);
    void handleButton(const SDL_MouseButtonEvent& button);
    void perform(Action action);
    void performOwn(Action action);
    void followWindow();
    void followFile();
    void noteWhatIsCovered();
    [[nodiscard]] bool interfaceShown() const { return !interfaceHidden_ && viewer_.tour() == nullptr; }
    void showInterface();
    [[nodiscard]] Timing timing();

    const gl::Context& context_;
    SDL_Window* window_;
    Viewer& viewer_;
    Settings& settings_;
    Gui::Scaling scaling_;
    std::optional<Graphics> graphics_;
    WidgetContext widgets_;
    StatusLine statusLine_;
    Panel panel_;
    FileDialog fileDialog_;
    DrawingOffer offer_;
    Capture capture_;

    std::deque<SDL_Event> events_;
    /// As of the event being handled; SDL's own are as of the last one that it has seen.
    SDL_Keymod modifiers_ = KMOD_NONE;
    std::optional<Uint8> heldButton_;
    std::optional<std::string> title_;
    std::filesystem::path fileInHand_;
    /// How far the pointer has moved during a tour, which a jolt of the desk should not end.
    int pointerTravel_ = 0;
    Stopwatch touringFor_;
    Stopwatch sinceDrawn_;
    bool interfaceHidden_ = false;
    bool helpShown_ = false;
    bool quitting_ = false;
};

/// The window's size in pixels, which on a high-density screen is more than its size in units.
Size drawableSize(SDL_Window* window);
/// Pixels to a unit.
float pixelDensity(SDL_Window* window);

}  // namespace lifescope
