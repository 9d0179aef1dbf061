#include "viewer/settings.hpp"

#include "simulation/json_file.hpp"

namespace lifescope {
namespace {

using Json = nlohmann::json;

constexpr int formatVersion = 2;

constexpr auto effectSwitches = std::to_array<Named<bool Effects::*>>({{"glow", &Effects::glow},
                                                                       {"rounded", &Effects::rounded},
                                                                       {"fade", &Effects::fade},
                                                                       {"age", &Effects::age},
                                                                       {"zoomed_out", &Effects::zoomedOut}});

/// Format 1 had a switch for trails, and sections of the panel where there are now tabs.
void migrate(const Json& json, Settings& settings) {
    if (!json.value("trails", true)) settings.look.effects.trailFrames = 0;
    for (const std::string& section : json.value("open_sections", std::vector<std::string>()))
        if (section != "Time" && section != "Population" && section != "Pattern") settings.tab = section;
}

}  // namespace

void Settings::noteRecent(const std::filesystem::path& file) {
    constexpr std::size_t mostRecent = 16;
    std::erase(recentFiles, file);
    recentFiles.insert(recentFiles.begin(), file);
    recentFiles.resize(std::min(recentFiles.size(), mostRecent));
}

Settings Settings::loadFrom(const std::filesystem::path& folder, const Effects& usual) {
    Settings settings{.look = {.effects = usual}};
    try {
        const Json json = readJsonFile(folder / "settings.json");
        Look& look = settings.look;
        look.theme = valueIn(themes, json.value("theme", "")).value_or(look.theme);
        look.gridLines = json.value("grid_lines", look.gridLines);
        migrate(json, settings);
        const Json effects = json.value("effects", Json::object());
        for (const auto& [name, effect] : effectSwitches)
            look.effects.*effect = effects.value(std::string(name), look.effects.*effect);
        look.effects.trailFrames =
            std::clamp(effects.value("trail_frames", look.effects.trailFrames), 0, Effects::longestTrail);
        settings.tiled = json.value("tiled", settings.tiled);
        look.activity = json.value("activity", look.activity);
        settings.panelShown = json.value("panel", settings.panelShown);
        settings.tab = json.value("tab", settings.tab);
        const Size window{json.value("window_width", 0), json.value("window_height", 0)};
        if (window.holds({320, 200}) && Size{16384, 16384}.holds(window)) settings.window = window;
        for (const std::string& file : json.value("recent_files", std::vector<std::string>()))
            settings.recentFiles.emplace_back(file);
    } catch (const std::exception&) {
        // What was read before the damage stands.
    }
    return settings;
}

void Settings::saveIn(const std::filesystem::path& folder, const Effects& usual) const {
    Json json{{"version", formatVersion},
              {"theme", nameIn(themes, look.theme)},
              {"grid_lines", look.gridLines},
              {"tiled", tiled},
              {"activity", look.activity},
              {"panel", panelShown},
              {"tab", tab},
              {"window_width", window.width},
              {"window_height", window.height}};
    for (const std::filesystem::path& file : recentFiles) json["recent_files"].push_back(file.string());
    if (look.effects != usual) {
        for (const auto& [name, effect] : effectSwitches)
            json["effects"][std::string(name)] = look.effects.*effect;
        json["effects"]["trail_frames"] = look.effects.trailFrames;
    }
    writeJsonFile(folder / "settings.json", json);
}

}  // namespace lifescope
