// The panel's tab about the view: the camera, and how the cells are drawn.

#include <cmath>

#include "window/panel.hpp"

namespace lifescope {
namespace {

struct Switch {
    const char* label;
    bool& value;
    const char* about;
};

void showSwitches(std::initializer_list<Switch> switches) {
    const float column = ImGui::GetContentRegionAvail().x / 3;
    const float left = ImGui::GetCursorPosX();
    for (int index = 0; const Switch& each : switches) {
        if (index != 0) ImGui::SameLine(left + column * static_cast<float>(index));
        ImGui::Checkbox(each.label, &each.value);
        tooltip(each.about);
        ++index;
    }
}

void showTrails(Effects& effects) {
    const double octaves = std::log2(Effects::longestTrail + 1);
    const int frames = effects.trailFrames;
    const std::string value = frames == 0                       ? "none"
                              : frames == Effects::longestTrail ? "long exposure"
                                                                : fmt::format("{} frames", frames);
    if (const auto place = slider("Trails", value, std::log2(frames + 1) / octaves))
        effects.trailFrames = static_cast<int>(std::lround(std::exp2(*place * octaves))) - 1;
}

}  // namespace

void showView(const WidgetContext& context) {
    ViewerOptions& options = context.viewer.options();
    actionRow(context,
              {{"Zoom out", Action::zoomOut}, {"1:1", Action::actualSize}, {"Zoom in", Action::zoomIn}});
    actionRow(context, {{"Fit", Action::fit},
                        {"Follow", Action::follow, litIf(context.viewer.framing().following())},
                        {"Tour", Action::tour}});
    actionRow(context, {{"Full screen", Action::fullScreen}, {"Hide interface", Action::toggleInterface}});
    bool ignored = options.gliders == Gliders::ignored;
    ImGui::Checkbox("Fit leaves out escaping gliders", &ignored);
    options.gliders = ignored ? Gliders::ignored : Gliders::framed;

    Look& look = options.look;
    Effects& effects = look.effects;
    fieldLabel("Theme");
    look.theme = choice("##theme", themes, nameIn(themes, look.theme)).value_or(look.theme);
    fieldLabel("Look");
    const std::string_view name = nameIn(looks, effects);
    effects = choice("##look", looks, name.empty() ? "your own" : name).value_or(effects);
    const Effects before = effects;
    showTrails(effects);
    showSwitches({{"Activity", look.activity, "Colour changing cells apart from still lifes and blinkers"},
                  {"Glow", effects.glow, "Around what is changing"},
                  {"Age", effects.age, "Colour ash by how long ago it settled"}});
    showSwitches({{"Rounded", effects.rounded, "Cells, close up"},
                  {"Lines", look.gridLines, "Between cells, close up"},
                  {"Fade", effects.fade, "From one generation to the next, at slow speeds"}});
    showSwitches({{"Tiled", options.tiled, "Repeat a torus to fill the screen"}});
    // Whoever asks for these wants to see them, whatever they cost.
    if (effects.trailFrames != before.trailFrames || effects.age != before.age) effects.zoomedOut = true;
}

}  // namespace lifescope
