#include "window/desktop.hpp"

#include <SDL.h>

#include "window/help.hpp"
#include "window/keys.hpp"
#include "window/overlays.hpp"

namespace lifescope {
namespace {

using SdlText = std::unique_ptr<char, decltype(&SDL_free)>;

bool isFullScreen(SDL_Window* window) {
    return (SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN) != 0;
}

/// ImGui gathers text, but samples buttons and editing keys: two changes between frames would cancel.
bool needsOwnFrame(const SDL_Event& event) {
    if (event.type != SDL_KEYDOWN && event.type != SDL_KEYUP)
        return event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP;
    const SDL_Keysym& key = event.key.keysym;
    const bool typesText = key.sym >= ' ' && key.sym <= '~' && (key.mod & KMOD_CTRL) == 0;
    return key.sym == SDLK_ESCAPE || (ImGui::GetIO().WantTextInput && !typesText);
}

}  // namespace

Size drawableSize(SDL_Window* window) {
    int width = 0;
    int height = 0;
    SDL_GL_GetDrawableSize(window, &width, &height);
    return {width, height};
}

float pixelDensity(SDL_Window* window) {
    int width = 1;
    SDL_GetWindowSize(window, &width, nullptr);
    return static_cast<float>(std::max<Coordinate>(drawableSize(window).width, 1)) /
           static_cast<float>(std::max(width, 1));
}

Desktop::Desktop(const gl::Context& context, Viewer& viewer, Settings& settings, float interfaceScale)
    : context_(context),
      window_(context.window()),
      viewer_(viewer),
      settings_(settings),
      scaling_{interfaceScale},
      widgets_{viewer, [this](Action action) { perform(action); }},
      offer_(viewer) {
    // The first view must allow for the panel, whose size is known only within a frame.
    followWindow();
    graphics().gui.beginFrame(viewer_.options().look.theme, scaling_);
    noteWhatIsCovered();
    ImGui::EndFrame();
    viewer_.framing().frameAfresh();
    viewer_.framing().keepUp(viewer_.frame());
}

Desktop::Graphics& Desktop::graphics() {
    return graphics_ ? *graphics_ : graphics_.emplace(context_);
}

bool Desktop::handleEvents() {
    for (SDL_Event event; SDL_PollEvent(&event) != 0;) events_.push_back(event);
    const bool any = !events_.empty();
    // ImGui sees input once a frame. If frames are slow, a click could come before it has seen what the
    // pointer is over, and typing before it has seen the click; so those wait for the next frame.
    for (bool moved = false; !events_.empty();) {
        const SDL_Event event = events_.front();
        if (moved && (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEWHEEL)) break;
        events_.pop_front();
        moved |= event.type == SDL_MOUSEMOTION;
        if (event.type == SDL_KEYDOWN || event.type == SDL_KEYUP)
            modifiers_ = static_cast<SDL_Keymod>(event.key.keysym.mod);
        if (takesOver(event)) continue;
        const bool taken = graphics().gui.take(event);
        if (!taken) handle(event);
        if (taken && event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE) fileDialog_.close();
        if (needsOwnFrame(event)) break;
    }
    followWindow();
    return any;
}

bool Desktop::takesOver(const SDL_Event& event) {
    if (viewer_.tour() == nullptr) {
        pointerTravel_ = 0;
        touringFor_ = {};
        return false;
    }
    // The hand that started it is given time to leave.
    constexpr int leastTravel = 24;
    if (event.type == SDL_MOUSEMOTION && touringFor_.elapsed() > Seconds{1.5})
        pointerTravel_ += std::abs(event.motion.xrel) + std::abs(event.motion.yrel);
    const bool key = event.type == SDL_KEYDOWN && event.key.repeat == 0;
    const bool press = key || event.type == SDL_MOUSEBUTTONDOWN;
    if (!press && pointerTravel_ < leastTravel && event.type != SDL_MOUSEWHEEL && event.type != SDL_DROPFILE)
        return event.type == SDL_KEYDOWN;
    viewer_.endTour();
    // Whoever presses any key to get the controls back does not mean to clear the world.
    const Control* control = key ? controlFor(keyName(event)) : nullptr;
    return press && (control == nullptr || control->action != Action::quit);
}

void Desktop::handle(const SDL_Event& event) {
    switch (event.type) {
        case SDL_QUIT: quitting_ = true; break;
        case SDL_KEYDOWN:
        case SDL_TEXTINPUT: handleKey(event); break;
        case SDL_MOUSEMOTION:
            viewer_.pointer().moveTo(Pixels(event.motion.x + 0.5, event.motion.y + 0.5) *
                                     double{scaling_.density});
            break;
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP: handleButton(event.button); break;
        case SDL_MOUSEWHEEL: viewer_.pointer().scroll(event.wheel.preciseY); break;
        case SDL_DROPFILE:
            viewer_.commands().post(command::Open{SdlText(event.drop.file, SDL_free).get()});
            break;
        case SDL_DROPTEXT: viewer_.paste(SdlText(event.drop.file, SDL_free).get()); break;
        case SDL_WINDOWEVENT:
            // SDL turns this into SDL_QUIT only for its last window, and kernels are raced in a hidden one.
            if (event.window.event == SDL_WINDOWEVENT_CLOSE) quitting_ = true;
            if (event.window.event == SDL_WINDOWEVENT_LEAVE && !heldButton_)
                viewer_.pointer().moveTo(std::nullopt);
            break;
        default: break;
    }
}

void Desktop::handleKey(const SDL_Event& event) {
    const Control* control = controlFor(keyName(event));
    if (control == nullptr ||
        (event.type == SDL_KEYDOWN && event.key.repeat != 0 && !repeats(*control->action)))
        return;
    // While a name is being chosen, a stray letter must not reseed the world behind it.
    if (!fileDialog_.active() || control->action == Action::cancel || control->action == Action::quit)
        perform(*control->action);
}

void Desktop::handleButton(const SDL_MouseButtonEvent& button) {
    if (button.type == SDL_MOUSEBUTTONUP && heldButton_ == button.button) {
        heldButton_.reset();
        viewer_.pointer().release();
    }
    if (button.type == SDL_MOUSEBUTTONUP || heldButton_ || button.button > SDL_BUTTON_RIGHT) return;
    heldButton_ = button.button;
    viewer_.pointer().moveTo(Pixels(button.x + 0.5, button.y + 0.5) * double{scaling_.density});
    Tool tool = button.button == SDL_BUTTON_RIGHT ? Tool::draw : Tool::pan;
    if (button.button == SDL_BUTTON_LEFT && viewer_.hand().stamp().empty())
        tool = (modifiers_ & KMOD_SHIFT) != 0 ? Tool::select : panel_.tool();
    viewer_.pointer().press(tool);
}

void Desktop::perform(Action action) {
    // An open drop-down takes Esc itself.
    if (action == Action::cancel && ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) return;
    // What needs the interface brings it back, and so does Esc.
    for (const Action needing : {Action::cancel, Action::help, Action::open, Action::save, Action::saveAs,
                                 Action::identify, Action::takeCensus, Action::togglePanel})
        if (action == needing && std::exchange(interfaceHidden_, false) && action == Action::togglePanel)
            return;
    if (action == Action::cancel && (helpShown_ || fileDialog_.active())) {
        helpShown_ = false;
        return fileDialog_.close();
    }
    if (action == Action::takeCensus) {
        settings_.panelShown = true;
        settings_.tab = "Census";
    }
    // A pointer that is on a button is not pointing at the cells.
    if (ImGui::GetIO().WantCaptureMouse) viewer_.pointer().moveTo(std::nullopt);
    if (!viewer_.perform(action)) viewer_.notices().attempt([&] { performOwn(action); });
}

void Desktop::performOwn(Action action) {
    switch (action) {
        case Action::copy:
        case Action::cut:
            viewer_.selection().copy(
                action == Action::cut ? command::Copy::Original::erased : command::Copy::Original::kept,
                [this](const std::string& copied) {
                    if (SDL_SetClipboardText(copied.c_str()) != 0)
                        throw Refusal("cannot copy: {}", SDL_GetError());
                    viewer_.notices().show(copied.starts_with("[M2]") ? "Copied as Macrocell"
                                                                      : "Copied as RLE");
                });
            break;
        case Action::paste: viewer_.paste(SdlText(SDL_GetClipboardText(), SDL_free).get()); break;
        case Action::open: fileDialog_.begin(FileDialog::Purpose::open, viewer_.frame().file); break;
        case Action::openClipboard:
            viewer_.commands().post(command::OpenClipboard{SdlText(SDL_GetClipboardText(), SDL_free).get()});
            break;
        case Action::save:
        case Action::saveAs:
            if (action == Action::save && namesPatternFormat(viewer_.frame().file))
                return viewer_.save(std::nullopt);
            fileDialog_.begin(FileDialog::Purpose::save, viewer_.frame().file);
            break;
        case Action::togglePanel: settings_.panelShown = !settings_.panelShown; break;
        case Action::toggleInterface: interfaceHidden_ = !interfaceHidden_; break;
        case Action::help: helpShown_ = !helpShown_; break;
        case Action::fullScreen:
            SDL_SetWindowFullscreen(window_, isFullScreen(window_) ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
            break;
        case Action::screenshot: capture_.askForScreenshot(); break;
        case Action::record: capture_.toggleRecording(viewer_.camera().screen()); break;
        case Action::quit: quitting_ = true; break;
        default: break;
    }
}

void Desktop::followWindow() {
    int width = 1;
    int height = 1;
    SDL_GetWindowSize(window_, &width, &height);
    viewer_.camera().setScreen(drawableSize(window_));
    scaling_.density = pixelDensity(window_);
    if ((SDL_GetWindowFlags(window_) & (SDL_WINDOW_FULLSCREEN | SDL_WINDOW_MAXIMIZED)) == 0)
        settings_.window = {width, height};

    followFile();
}

void Desktop::followFile() {
    const Frame& frame = viewer_.frame();
    if (std::exchange(fileInHand_, frame.file) != frame.file && !frame.file.empty())
        settings_.noteRecent(frame.file);
    std::string name =
        (frame.file.empty() ? frame.notes->name : frame.file.filename().string()).substr(0, 100);
    if (frame.unsaved) name = fmt::format("*{}", name.empty() ? "untitled" : name);
    if (std::exchange(title_, name) != name)
        SDL_SetWindowTitle(window_, name.empty() ? "Lifescope" : (printable(name) + " - Lifescope").c_str());
}

void Desktop::noteWhatIsCovered() {
    const Pixels covered(settings_.panelShown ? Panel::width() : 0, statusLineHeight());
    viewer_.camera().setCovered(interfaceShown() ? covered * double{scaling_.density} : Pixels());
}

void Desktop::showInterface() {
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    if (const Tour* tour = viewer_.tour()) {
        ImGui::SetMouseCursor(ImGuiMouseCursor_None);
        ImGui::GetBackgroundDrawList()->AddRectFilled(
            {}, display, packed(viewer_.options().look.theme.backdrop, tour->darkness()));
        return;
    }
    if (interfaceHidden_) {
        // Only trouble is worth breaking the picture for.
        const Message* notice = viewer_.notices().current();
        if (notice != nullptr && notice->kind >= Message::Kind::warning) showMessages(widgets_, display.x);
        return;
    }
    const float bottom = display.y - statusLineHeight();
    const float clearWidth = display.x - (settings_.panelShown ? Panel::width() : 0);
    const Lit recording = litIf(capture_.recording());
    showEditing(viewer_);
    statusLine_.show(widgets_, litIf(settings_.panelShown), recording);
    if (settings_.panelShown) {
        showMeasures(viewer_);
        graphics().minimap.show(viewer_, bottom);
        panel_.show(widgets_, settings_, bottom, recording);
    }
    showEditingBar(widgets_, {clearWidth / 2, bottom - em(0.6F)});
    showOffer(offer_, clearWidth);
    showMessages(widgets_, clearWidth);
    if (helpShown_) showHelp(helpShown_);
    fileDialog_.show(viewer_, settings_);
}

Timing Desktop::timing() {
    Timing timing{std::exchange(sinceDrawn_, {}).elapsed()};
    const Speed speed = viewer_.playback().speed();
    if (viewer_.playback().running() && speed.unit == Speed::Unit::perSecond && speed.count <= 20)
        timing.fade = std::min(Seconds{0.9 / speed.count.toDouble()}, Seconds{0.3});
    return timing;
}

Pending<Seconds> Desktop::draw() {
    const Stopwatch watch;
    graphics().gui.beginFrame(viewer_.options().look.theme, scaling_);
    noteWhatIsCovered();
    showInterface();
    Pending<Seconds> rendering;
    const Pending<Seconds> drawing = gl::timed([&] {
        rendering = painter().look(viewer_.frame(), ViewId::main, viewer_.options().look, timing());
        painter().drawOnWindow();
        graphics().gui.endFrame();
    });
    viewer_.notices().attempt([&] { capture_.update(viewer_, painter()); });
    return {drawing.ready,
            [=, own = watch.elapsed()] { return rendering.await() + std::max(own, drawing.await()); }};
}

void Desktop::dropGraphics() {
    capture_.dropGraphics();
    graphics_.reset();
}

}  // namespace lifescope
