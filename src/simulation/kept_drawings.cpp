#include "simulation/kept_drawings.hpp"

#include "formats/picture.hpp"
#include "formats/rule_text.hpp"
#include "formats/setup.hpp"
#include "formats/tile_file.hpp"
#include "simulation/json_file.hpp"

namespace lifescope {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

constexpr int formatVersion = 3;
constexpr std::string_view prefix = "unsaved-";
constexpr std::string_view indexName = "drawing.json";
/// Up to here, cells stand in the index as RLE.
constexpr Bytes mostInIndex{16 * Pattern::bytesPerTile.count};

/// What no running program holds, whole or not.
std::vector<fs::path> idleEntriesIn(const fs::path& folder) {
    std::vector<fs::path> paths;
    std::error_code unreadable;
    for (const auto& entry : fs::directory_iterator(folder, unreadable))
        if (entry.path().filename().string().starts_with(prefix) && !FileLock::isHeld(entry.path()))
            paths.push_back(entry.path());
    std::ranges::sort(paths);
    return paths;
}

/// In format 1 a drawing is its index alone.
fs::path indexOf(const fs::path& drawing) {
    return drawing.extension() == ".json" ? drawing : drawing / indexName;
}

fs::path newFolderIn(const fs::path& parent) {
    // A program that was killed in its first write left nothing of use. A younger folder may yet be locked.
    std::error_code error;
    for (const fs::path& old : idleEntriesIn(parent))
        if (fs::is_directory(old, error) && !fs::exists(indexOf(old), error) && !error &&
            fs::last_write_time(old, error) < fs::file_time_type::clock::now() - std::chrono::hours(1))
            removeKeptDrawing(old);

    const auto now = std::chrono::system_clock::now().time_since_epoch() / std::chrono::microseconds(1);
    fs::path path = parent / fmt::format("{}{:020}-{}", prefix, now, freshSeed());
    fs::create_directories(path, error);
    if (error) throw Refusal("cannot write {}: {}", path.string(), error.message());
    return path;
}

Cells cellsIn(const Json& entry, const Rule& rule, const fs::path& drawing, const Progress& progress) {
    const auto pathAt = [&](const char* key) {
        return drawing / fs::path(entry.at(key).get<std::string>()).filename();
    };
    Cells cells = entry.is_string()
                      ? readPatternText(entry.get_ref<const std::string&>(), "a pattern in it").cells
                  : entry.contains("tree") ? readPatternFile(pathAt("tree"), progress).cells
                                           : readTileFile(pathAt("tiles"), progress);
    requireState(cells.highestState(), rule);
    return cells;
}

SoupPatch soupIn(const Json& entry, const fs::path& drawing) {
    const auto side = [&](const char* key) {
        return std::clamp(entry.at(key).get<Coordinate>(), Coordinate{1}, Grid::longestSide);
    };
    Soup soup{entry.at("seed").get<std::uint64_t>(), std::clamp(entry.at("density").get<double>(), 0.0, 1.0),
              valueIn(soupKindNames, entry.value("kind", "uniform")).value_or(SoupKind::picture),
              valueIn(soupSymmetryNames, entry.value("symmetry", "C1")).value()};
    if (soup.kind == SoupKind::picture)
        soup.picture = readShades(drawing / fs::path(entry.value("kind", "")).filename());
    const Size size{side("width"), side("height")};
    requireRoomForSymmetry(soup, size);
    return {soup, size};
}

}  // namespace

std::vector<fs::path> keptDrawingsIn(const fs::path& folder) {
    std::vector<fs::path> paths = idleEntriesIn(folder);
    std::error_code missing;
    std::erase_if(paths, [&](const fs::path& path) { return !fs::exists(indexOf(path), missing); });
    return paths;
}

Drawing readKeptDrawing(const fs::path& path, const Progress& progress) try {
    const Json index = readJsonFile(indexOf(path));
    if (index.at("version").get<int>() > formatVersion)
        throw Refusal("it is from a later release of Lifescope");
    Drawing drawing{
        worldFrom(readPatternText(index.at("origin").get_ref<const std::string&>(), "its world"))};
    World& origin = drawing.origin;
    if (index.contains("soup")) origin.cells = soupIn(index["soup"], path);
    if (index.contains("cells"))
        origin.cells = placedOn(origin.grid, cellsIn(index["cells"], origin.rule, path, progress));

    for (const Json& entry : index.at("edits")) {
        const Json& generation = entry.at("generation");
        Edit edit{parseGeneration(generation.is_string() ? generation.get<std::string>() : generation.dump()),
                  cellsIn(entry.at("added"), origin.rule, path, progress),
                  cellsIn(entry.at("removed"), origin.rule, path, progress)};
        const BigRect bounds = edit.added.bounds().united(edit.removed.bounds());
        if (edit.generation < (drawing.edits.empty() ? origin.generation : drawing.edits.back().generation) ||
            origin.grid.clipped(bounds) != bounds)
            throw Refusal("an edit in it is out of place");
        drawing.edits.push_back(std::move(edit));
    }
    return drawing;
} catch (const std::exception& failure) {
    throw Refusal("cannot restore {}: {}", path.string(), failure.what());
}

void removeKeptDrawing(const fs::path& path) {
    // The index goes first, so that no part of a drawing is ever offered.
    std::error_code missing;
    fs::remove(indexOf(path), missing);
    fs::remove_all(path, missing);
}

DrawingFolder::DrawingFolder(const fs::path& parent) : path_(newFolderIn(parent)), lock_(path_) {}

std::string DrawingFolder::cellFileFor(const Cells& cells, const Rule& rule, CellFiles& used) {
    const auto identity = cells.identity();
    if (!cellFiles_.contains(identity)) {
        const std::string name =
            fmt::format("{}.{}", ++filesWritten_, cells.tree() != nullptr ? "mc" : "tiles");
        if (cells.tree() != nullptr)
            writePatternFile(path_ / name, {.rule = rule, .cells = cells}, Progress());
        else
            writeTileFile(path_ / name, *cells.expanded());
        cellFiles_[identity] = name;
    }
    return used[identity] = cellFiles_[identity];
}

std::string DrawingFolder::pictureFileFor(const std::shared_ptr<const Shades>& picture) {
    if (!pictureFiles_.contains(picture)) {
        const std::string name = fmt::format("{}.png", ++filesWritten_);
        writeShades(path_ / name, *picture);
        pictureFiles_[picture] = name;
    }
    return pictureFiles_[picture];
}

void DrawingFolder::write(const Drawing& drawing) {
    CellFiles used;
    const auto entryFor = [&](const Cells& cells) {
        const Rule& rule = drawing.origin.rule;
        if (cells.tree() == nullptr && cells.memory() <= mostInIndex)
            return Json(rleText({.rule = rule, .cells = cells}));
        return Json{{cells.tree() != nullptr ? "tree" : "tiles", cellFileFor(cells, rule, used)}};
    };
    const World& origin = drawing.origin;
    Json index{{"version", formatVersion},
               {"origin", rleText({origin.grid, origin.rule, origin.generation, origin.notes})},
               {"edits", Json::array()}};
    if (const SoupPatch* patch = origin.cells.soup())
        index["soup"] = {{"seed", patch->soup.seed},
                         {"density", patch->soup.density},
                         {"kind", patch->soup.kind == SoupKind::picture
                                      ? pictureFileFor(patch->soup.picture)
                                      : std::string(nameIn(soupKindNames, patch->soup.kind))},
                         {"symmetry", nameIn(soupSymmetryNames, patch->soup.symmetry)},
                         {"width", patch->size.width},
                         {"height", patch->size.height}};
    else
        index["cells"] = entryFor(origin.cells);
    for (const Edit& edit : drawing.edits)
        index["edits"].push_back({{"generation", edit.generation.number.text()},
                                  {"added", entryFor(edit.added)},
                                  {"removed", entryFor(edit.removed)}});
    writeJsonFile(path_ / indexName, index);

    std::error_code missing;
    for (const auto& [identity, name] : std::exchange(cellFiles_, used))
        if (!used.contains(identity)) fs::remove(path_ / name, missing);
}

}  // namespace lifescope
