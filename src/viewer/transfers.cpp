#include "viewer/transfers.hpp"

#include <future>

#include "core/transform.hpp"

namespace lifescope {
namespace {

/// A few milliseconds' worth.
constexpr Coordinate tilesAtOnce = 2048;

/// Cancels before it waits.
struct BackgroundWork {
    Progress progress;
    std::future<void> result;

    explicit BackgroundWork(const std::function<void(Progress&)>& work)
        : result(std::async(std::launch::async, work, std::ref(progress))) {}
    BackgroundWork(const BackgroundWork&) = delete;
    BackgroundWork& operator=(const BackgroundWork&) = delete;
    ~BackgroundWork() { progress.cancel(); }
};

}  // namespace

Job readCells(Engine& engine, Rect region, Pattern& cells, std::string_view label) {
    const std::vector<Grid::Piece> pieces = engine.grid().piecesOf(region);
    for (const Grid::Piece& piece : pieces) {
        const Rect tiles = piece.cells.coarsened(Pattern::tileSize);
        // The infinite plane is mostly nothing, and is read in one go.
        const Coordinate rows =
            engine.grid().finite() ? divideUp(tilesAtOnce, tiles.width()) : tiles.height();
        for (Coordinate top = tiles.top; top < tiles.bottom; top += rows) {
            const Rect band = Rect{tiles.left, top, tiles.right, top + rows}.refined(Pattern::tileSize);
            Pattern part = engine.read(band.intersected(piece.cells));
            if (piece.moved != Point{}) part = translated(part, -piece.moved);
            cells.add(std::move(part));
            if (top + rows < tiles.bottom)
                co_yield Activity{label,
                                  static_cast<double>(top - tiles.top) / static_cast<double>(tiles.height())};
        }
    }
}

Job paintCells(Engine& engine, const Pattern& cells, Ink ink, Activity activity) {
    Pattern part;
    for (const auto& tile : cells.tiles()) {
        part.add(tile.first, tile.second);
        if (std::ssize(part.tiles()) < tilesAtOnce) continue;
        engine.paint(std::exchange(part, Pattern()), ink);
        activity.fraction += tilesAtOnce / static_cast<double>(cells.tiles().size());
        co_yield activity;
    }
    if (!part.empty()) engine.paint(part, ink);
}

Job inBackground(std::function<void(Progress&)> work, std::string_view label) {
    BackgroundWork background(work);
    while (background.result.wait_for(std::chrono::milliseconds(4)) != std::future_status::ready)
        co_yield Activity{label, background.progress.fraction()};
    background.result.get();
}

}  // namespace lifescope
