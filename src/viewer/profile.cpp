#include "viewer/profile.hpp"

#include <unistd.h>

#include <nlohmann/json.hpp>

#include <fstream>

#include "formats/atomic_file.hpp"
#include "formats/setup.hpp"

namespace lifescope {
namespace {

using Json = nlohmann::json;

constexpr int formatVersion = 1;
constexpr std::string_view workPrefix = "unsaved-";

/// Throws if the file is not JSON. Nothing that Lifescope writes nests deeply, so the rest is left out.
Json readJson(const std::filesystem::path& path) {
    return Json::parse(std::ifstream(path), [](int depth, Json::parse_event_t, Json&) { return depth < 8; });
}

void writeJson(const std::filesystem::path& path, const Json& json) {
    writeTextFile(path, json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n");
}

PatternFile patternIn(const Json& text) {
    return readPatternText(text.get_ref<const std::string&>(), "a pattern in it");
}

}  // namespace

Settings Profile::loadSettings() const {
    Settings settings;
    try {
        const Json json = readJson(folder_ / "settings.json");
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

void Profile::save(const Settings& settings) const {
    writeJson(folder_ / "settings.json", {{"version", formatVersion},
                                          {"theme", nameIn(themes, settings.look.theme)},
                                          {"grid_lines", settings.look.gridLines},
                                          {"trails", settings.look.trails},
                                          {"activity", settings.look.activity},
                                          {"panel", settings.panelShown},
                                          {"open_sections", settings.openSections},
                                          {"window_width", settings.window.width},
                                          {"window_height", settings.window.height}});
}

std::filesystem::path Profile::keep(const Story& work) const {
    Json json{{"version", formatVersion}, {"origin", rleText(work.origin)}, {"edits", Json::array()}};
    if (const auto& patch = work.origin.soup)
        json["soup"] = {{"seed", patch->soup.seed},
                        {"density", patch->soup.density},
                        {"width", patch->size.width},
                        {"height", patch->size.height}};
    for (const Edit& edit : work.edits)
        json["edits"].push_back({{"generation", edit.generation.count},
                                 {"added", rleText({.cells = edit.added})},
                                 {"removed", rleText({.cells = edit.removed})}});
    const auto now = std::chrono::system_clock::now().time_since_epoch() / std::chrono::microseconds(1);
    auto path = folder_ / fmt::format("{}{:020}-{}.json", workPrefix, now, getpid());
    writeJson(path, json);
    return path;
}

std::vector<std::filesystem::path> Profile::keptWork() const {
    std::vector<std::filesystem::path> files;
    std::error_code unreadable;
    for (const auto& entry : std::filesystem::directory_iterator(folder_, unreadable))
        if (entry.path().filename().string().starts_with(workPrefix)) files.push_back(entry.path());
    std::ranges::sort(files);
    return files;
}

Story Profile::load(const std::filesystem::path& keptWork) try {
    const Json json = readJson(keptWork);
    if (json.at("version") != formatVersion) throw Refusal("it is from a later release of Lifescope");
    Story story{worldFrom(patternIn(json.at("origin")))};
    if (const auto soup = json.find("soup"); soup != json.end()) {
        const double density = std::clamp(soup->at("density").get<double>(), 0.0, 1.0);
        const auto side = [&](const char* key) {
            return std::clamp(soup->at(key).get<Coordinate>(), Coordinate{1}, Grid::longestSide);
        };
        story.origin.soup = {{soup->at("seed").get<std::uint64_t>(), density},
                             {side("width"), side("height")}};
    }
    Generations reached = story.origin.generation;
    for (const Json& entry : json.at("edits")) {
        Edit edit{{entry.at("generation").get<std::uint64_t>()},
                  patternIn(entry.at("added")).cells,
                  patternIn(entry.at("removed")).cells};
        if (edit.generation < reached ||
            !story.origin.grid.bounds().contains(edit.added.bounds().united(edit.removed.bounds())))
            throw Refusal("an edit in it is out of place");
        reached = edit.generation;
        story.edits.push_back(std::move(edit));
    }
    return story;
} catch (const std::exception& failure) {
    throw Refusal("cannot restore {}: {}", keptWork.string(), failure.what());
}

}  // namespace lifescope
