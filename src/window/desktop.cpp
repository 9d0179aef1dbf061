#include "window/desktop.hpp"

#include <SDL.h>

#include "window/keys.hpp"
#include "window/status_line.hpp"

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
    return ImGui::GetIO().WantTextInput && !typesText;
}

}  // namespace

Size drawableSize(SDL_Window* window) {
    int width = 0;
    int height = 0;
    SDL_GL_GetDrawableSize(window, &width, &height);
    return {width, height};
}

Desktop::Desktop(const gl::Context& context, Viewer& viewer, const Profile& profile, Settings& settings,
                 float interfaceScale)
    : context_(context),
      window_(context.window()),
      viewer_(viewer),
      settings_(settings),
      scaling_{interfaceScale},
      graphics_(context),
      desk_{viewer, [this](Action action) { perform(action); }},
      offer_(profile) {
    // The first view must allow for the panel, whose size is known only within a frame.
    followWindow();
    graphics_->gui.beginFrame(viewer_.options().look.theme, scaling_);
    noteWhatIsCovered();
    ImGui::EndFrame();
    viewer_.frameAfresh();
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
        const bool taken = graphics_->gui.take(event);
        if (!taken) handle(event);
        if (taken && event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE) fileDialog_.close();
        if (needsOwnFrame(event)) break;
    }
    return any;
}

void Desktop::handle(const SDL_Event& event) {
    switch (event.type) {
        case SDL_QUIT: quitting_ = true; break;
        case SDL_KEYDOWN:
        case SDL_TEXTINPUT: handleKey(event); break;
        case SDL_MOUSEMOTION:
            viewer_.point(Pixels(event.motion.x + 0.5, event.motion.y + 0.5) * double{scaling_.density});
            break;
        case SDL_MOUSEBUTTONDOWN:
        case SDL_MOUSEBUTTONUP: handleButton(event.button); break;
        case SDL_MOUSEWHEEL: viewer_.scroll(event.wheel.preciseY); break;
        case SDL_DROPFILE: viewer_.session().open(SdlText(event.drop.file, SDL_free).get()); break;
        case SDL_DROPTEXT: viewer_.paste(SdlText(event.drop.file, SDL_free).get()); break;
        case SDL_WINDOWEVENT:
            // SDL turns this into SDL_QUIT only for its last window, and kernels are raced in a hidden one.
            if (event.window.event == SDL_WINDOWEVENT_CLOSE) quitting_ = true;
            if (event.window.event == SDL_WINDOWEVENT_LEAVE && !heldButton_) viewer_.point(std::nullopt);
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
        viewer_.release();
    }
    if (button.type == SDL_MOUSEBUTTONUP || heldButton_ || button.button > SDL_BUTTON_RIGHT) return;
    heldButton_ = button.button;
    viewer_.point(Pixels(button.x + 0.5, button.y + 0.5) * double{scaling_.density});
    Tool tool = button.button == SDL_BUTTON_RIGHT ? Tool::draw : Tool::pan;
    if (button.button == SDL_BUTTON_LEFT && viewer_.editor().stamp().empty())
        tool = (modifiers_ & KMOD_SHIFT) != 0 ? Tool::select : panel_.tool();
    viewer_.press(tool);
}

void Desktop::perform(Action action) {
    if (action == Action::cancel && (helpShown_ || fileDialog_.active())) {
        helpShown_ = false;
        return fileDialog_.close();
    }
    // A pointer that is on a button is not pointing at the cells.
    if (ImGui::GetIO().WantCaptureMouse) viewer_.point(std::nullopt);
    if (!viewer_.perform(action)) viewer_.attempt([&] { performOwn(action); });
}

void Desktop::performOwn(Action action) {
    switch (action) {
        case Action::copy:
        case Action::cut:
            viewer_.editor().copySelection([this](const std::string& rle) {
                if (SDL_SetClipboardText(rle.c_str()) != 0) throw Refusal("cannot copy: {}", SDL_GetError());
                viewer_.notify("Copied as RLE");
            });
            if (action == Action::cut) viewer_.perform(Action::eraseSelection);
            break;
        case Action::paste: viewer_.paste(SdlText(SDL_GetClipboardText(), SDL_free).get()); break;
        case Action::open: fileDialog_.begin(FileDialog::Purpose::open); break;
        case Action::save: fileDialog_.begin(FileDialog::Purpose::save); break;
        case Action::togglePanel: settings_.panelShown = !settings_.panelShown; break;
        case Action::help: helpShown_ = !helpShown_; break;
        case Action::fullScreen:
            SDL_SetWindowFullscreen(window_, isFullScreen(window_) ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
            break;
        case Action::screenshot: capture_.screenshot(viewer_, painter()); break;
        case Action::record: capture_.toggleRecording(viewer_); break;
        case Action::quit: quitting_ = true; break;
        default: break;
    }
}

void Desktop::followWindow() {
    int width = 1;
    int height = 1;
    SDL_GetWindowSize(window_, &width, &height);
    viewer_.camera().setScreen(drawableSize(window_));
    scaling_.density =
        static_cast<float>(viewer_.camera().screen().width) / static_cast<float>(std::max(width, 1));
    if ((SDL_GetWindowFlags(window_) & (SDL_WINDOW_FULLSCREEN | SDL_WINDOW_MAXIMIZED)) == 0)
        settings_.window = {width, height};

    const std::string name = viewer_.session().history().origin().notes.name.substr(0, 100);
    if (std::exchange(title_, name) != name)
        SDL_SetWindowTitle(window_, name.empty() ? "Lifescope" : (printable(name) + " - Lifescope").c_str());
}

void Desktop::noteWhatIsCovered() {
    viewer_.camera().setCovered(Pixels(settings_.panelShown ? Panel::width() : 0, statusLineHeight()) *
                                double{scaling_.density});
}

void Desktop::showInterface() {
    const ImVec2 display = ImGui::GetIO().DisplaySize;
    const float bottom = display.y - statusLineHeight();
    const float clearWidth = display.x - (settings_.panelShown ? Panel::width() : 0);
    const Lit recording = litIf(capture_.recording());
    showEditing(viewer_);
    showStatusLine(desk_, litIf(settings_.panelShown), recording);
    if (settings_.panelShown) {
        graphics_->minimap.show(viewer_, bottom);
        panel_.show(desk_, settings_, bottom, recording);
    }
    showStampBar(desk_, {clearWidth / 2, bottom - em(0.6F)});
    offer_.show(viewer_, clearWidth);
    showMessages(desk_, clearWidth);
    if (helpShown_) showHelp(helpShown_);
    fileDialog_.show(viewer_);
}

Pending<Seconds> Desktop::draw() {
    const Stopwatch watch;
    followWindow();
    graphics_->gui.beginFrame(viewer_.options().look.theme, scaling_);
    noteWhatIsCovered();
    showInterface();
    viewer_.attempt([&] { capture_.record(viewer_); });
    const Pending<Seconds> cost = gl::timed([&] {
        painter().look(viewer_);
        painter().drawOnWindow(viewer_.options().look);
        graphics_->gui.endFrame();
    });
    return {cost.ready, [cost, own = watch.elapsed()] { return std::max(own, cost.await()); }};
}

void Desktop::replaceGraphics(const std::function<void()>& renew) {
    capture_.dropGraphics();
    graphics_.reset();
    renew();
    graphics_.emplace(context_);
}

}  // namespace lifescope
