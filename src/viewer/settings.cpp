#include "viewer/settings.hpp"

#include <nlohmann/json.hpp>

#include <fstream>

#include "platform/atomic_file.hpp"

namespace lifescope {
namespace {

using Json = nlohmann::json;

constexpr int formatVersion = 1;

}  // namespace

Settings Settings::loadFrom(const std::filesystem::path& folder) {
    Settings settings;
    try {
        // Nothing that Lifescope writes nests deeply, so the rest is left out.
        const Json json = Json::parse(std::ifstream(folder / "settings.json"),
                                      [](int depth, Json::parse_event_t, Json&) { return depth < 8; });
        Look& look = settings.look;
        look.theme = valueIn(themes, json.value("theme", "")).value_or(look.theme);
        look.gridLines = json.value("grid_lines", look.gridLines);
        look.trails = json.value("trails", look.trails);
        look.activity = json.value("activity", look.activity);
        settings.panelShown = json.value("panel", settings.panelShown);
        settings.openSections = json.value("open_sections", settings.openSections);
        const Size window{json.value("window_width", 0), json.value("window_height", 0)};
        if (window.holds({320, 200}) && Size{16384, 16384}.holds(window)) settings.window = window;
    } catch (const std::exception&) {
        // What was read before the damage stands.
    }
    return settings;
}

void Settings::saveIn(const std::filesystem::path& folder) const {
    const Json json{{"version", formatVersion},      {"theme", nameIn(themes, look.theme)},
                    {"grid_lines", look.gridLines},  {"trails", look.trails},
                    {"activity", look.activity},     {"panel", panelShown},
                    {"open_sections", openSections}, {"window_width", window.width},
                    {"window_height", window.height}};
    writeTextFile(folder / "settings.json", json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
}

}  // namespace lifescope
