#include "window/gui.hpp"

#include <GL/glew.h>
#include <imgui.h>
#include <imgui_impl_opengl3.h>
#if __has_include(<imgui_impl_sdl2.h>)
#include <imgui_impl_sdl2.h>
#else
#include <imgui_impl_sdl.h>
#endif

#include <glm/common.hpp>

#include <cmath>

#include "core/embedded.hpp"
#include "window/widgets.hpp"

namespace lifescope {
namespace {

void loadFont(Gui::Scaling scaling) {
    // Latin, Greek, Cyrillic, punctuation, and the sign for what cannot be shown.
    static constexpr auto ranges = std::to_array<ImWchar>(
        {0x20, 0x17F, 0x391, 0x45F, 0x2010, 0x203A, 0x2212, 0x2212, 0xFFFD, 0xFFFD, 0});
    const std::string_view font = embedded::fonts().front().content;
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 2;
    ImGuiIO& io = ImGui::GetIO();
    io.Fonts->Clear();
    // NOLINTNEXTLINE(*-const-cast): it only reads the font, as it does not own it.
    io.Fonts->AddFontFromMemoryTTF(const_cast<char*>(font.data()), static_cast<int>(font.size()),
                                   std::round(15 * scaling.interface * scaling.density), &config,
                                   ranges.data());
    io.FontGlobalScale = 1 / scaling.density;
    // The back end makes them again, with the new font, for the next frame.
    ImGui_ImplOpenGL3_DestroyDeviceObjects();
}

void applyStyle(const Theme& theme, float scale) {
    ImGuiStyle style;
    style.WindowPadding = {10, 9};
    style.FramePadding = {7, 4};
    style.ItemSpacing = {6, 6};
    style.WindowRounding = style.PopupRounding = 7;
    style.FrameRounding = style.ChildRounding = 4;
    style.ScrollbarSize = 9;
    style.WindowMinSize = {1, 1};
    style.ScaleAllSizes(scale);

    const auto grey = [&](float share) { return toImGui(glm::mix(theme.background, theme.text, share)); };
    const auto accent = [&](float share) { return toImGui(glm::mix(theme.background, theme.active, share)); };
    const auto set = [&](ImVec4 colour, std::initializer_list<ImGuiCol> uses) {
        for (const ImGuiCol use : uses) style.Colors[use] = colour;
    };
    set(grey(1), {ImGuiCol_Text});
    set(grey(0.66F), {ImGuiCol_TextDisabled});
    set(grey(0.045F), {ImGuiCol_WindowBg, ImGuiCol_PopupBg});
    set(grey(0.1F), {ImGuiCol_FrameBg, ImGuiCol_Header, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
    set(grey(0.16F), {ImGuiCol_Button, ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_FrameBgHovered,
                      ImGuiCol_HeaderHovered});
    set(grey(0.26F),
        {ImGuiCol_ButtonHovered, ImGuiCol_FrameBgActive, ImGuiCol_HeaderActive, ImGuiCol_ScrollbarGrab});
    set(accent(0.35F), {ImGuiCol_ButtonActive, ImGuiCol_TextSelectedBg, ImGuiCol_PlotHistogram});
    set(accent(1), {ImGuiCol_CheckMark, ImGuiCol_PlotLines});
    set({}, {ImGuiCol_ScrollbarBg, ImGuiCol_ModalWindowDimBg});
    ImGui::GetStyle() = style;
}

}  // namespace

Gui::Gui(const gl::Context& context) {
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
#if IMGUI_VERSION_NUM >= 18700
    // Events are spread over frames before they get here. Any that waited in ImGui's own queue would be
    // stranded there when the window falls idle.
    ImGui::GetIO().ConfigInputTrickleEventQueue = false;
#endif
    ImGui_ImplSDL2_InitForOpenGL(context.window(), context.native());
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

Gui::~Gui() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
}

bool Gui::take(const SDL_Event& event) {
    ImGui_ImplSDL2_ProcessEvent(&event);
    if (event.type == SDL_MOUSEMOTION) pointer_ = {event.motion.x, event.motion.y};
    const ImGuiIO& io = ImGui::GetIO();
    if (event.type == SDL_KEYDOWN || event.type == SDL_TEXTINPUT) return io.WantTextInput;
    return (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEWHEEL) && io.WantCaptureMouse;
}

void Gui::beginFrame(const Theme& theme, Scaling scaling) {
    if (scaling_ != scaling) loadFont(scaling);
    if (scaling_ != scaling || theme_ != theme) applyStyle(theme, scaling.interface);
    scaling_ = scaling;
    theme_ = theme;
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplSDL2_NewFrame();
    // Older back ends ask where the pointer is now, which may be ahead of the events that have been handled.
    if (pointer_ && ImGui::IsMousePosValid()) ImGui::GetIO().MousePos = {pointer_->x, pointer_->y};
    ImGui::NewFrame();
}

void Gui::endFrame() {
    ImGui::Render();
    // Older back ends put back the program that they found in use. If its owner has gone, that is an error.
    glUseProgram(0);
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

}  // namespace lifescope
