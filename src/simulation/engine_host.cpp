#include "simulation/engine_host.hpp"

#include "core/transform.hpp"

namespace lifescope {
namespace {

/// About a millisecond's worth.
constexpr Coordinate tilesAtOnce = 512;

}  // namespace

EngineHost::~EngineHost() {
    if (engine_->onDevice()) mainThread_.call([this] { engine_.reset(); });
}

void EngineHost::use(const std::function<void(Engine&)>& work) {
    if (!engine_->onDevice()) return work(*engine_);
    mainThread_.call([&] {
        if (engine_->lost()) throw DeviceLost();
        work(*engine_);
    });
}

void EngineHost::load(const Cells& cells, const Generation& generation, const Progress& progress) {
    const SoupPatch* patch = cells.soup();
    use([&](Engine& engine) {
        engine.restartAt(generation);
        if (patch != nullptr) engine.seed(patch->soup, patch->size);
    });
    if (patch == nullptr) paint(cells, Ink::live, progress);
}

void EngineHost::paint(const Cells& cells, Ink ink, const Progress& progress) {
    if (cells.empty()) return;
    // The infinite plane may refuse for want of memory, and does so cleanly only if it is given all at once.
    if (!facts().grid().finite() ||
        (cells.tree() == nullptr && cells.memory().count <= tilesAtOnce * Pattern::bytesPerTile.count))
        return use([&](Engine& engine) { engine.apply(cells, ink); });
    const auto pattern = cells.expanded();
    const Pattern::Tiles& tiles = pattern->tiles();
    double done = 0;
    for (auto tile = tiles.begin(); tile != tiles.end(); done += tilesAtOnce) {
        progress.unstoppable().report(done / static_cast<double>(tiles.size()));
        Pattern part;
        for (; tile != tiles.end() && std::ssize(part.tiles()) < tilesAtOnce; ++tile)
            part.add(tile->first, tile->second);
        use([&](Engine& engine) { engine.paint(part, ink); });
    }
}

std::unique_ptr<EngineHost> EngineHost::quickCopy() {
    std::unique_ptr<EngineHost> host;
    use([&](Engine& engine) {
        if (auto copy = engine.quickCopy()) host = std::make_unique<EngineHost>(mainThread_, std::move(copy));
    });
    return host;
}

CellReader::CellReader(EngineHost& engine, const std::optional<BigRect>& region)
    : engine_(engine), region_(region) {
    const Grid& grid = engine.facts().grid();
    if (grid == Grid{}) return;
    for (const Grid::Piece& piece : grid.piecesOf(region ? narrowed(*region) : grid.bounds())) {
        const Rect tiles = piece.cells.coarsened(Pattern::tileSize);
        // A tube is mostly nothing.
        const Coordinate rows = grid.finite() ? divideUp(tilesAtOnce, tiles.width()) : tiles.height();
        for (Coordinate top = tiles.top; top < tiles.bottom; top += rows) {
            const Rect band = Rect{tiles.left, top, tiles.right, top + rows}.refined(Pattern::tileSize);
            bands_.push_back({band.intersected(piece.cells), piece.moved});
        }
    }
}

void CellReader::readSome() {
    if (bands_.empty()) {
        if (engine_.facts().grid() == Grid{})
            engine_.use([&](Engine& engine) { gathered_ = engine.gather(region_); });
    } else {
        const Grid::Piece& band = bands_.at(next_);
        Pattern part;
        engine_.use([&](Engine& engine) { part = engine.read(band.cells); });
        tiles_.add(band.moved == Point{} ? std::move(part) : translated(part, -band.moved));
    }
    ++next_;
}

Cells CellReader::finish(const Progress& progress) {
    for (; !done(); readSome())
        progress.report(static_cast<double>(next_) / static_cast<double>(bands_.size() + 1));
    return bands_.empty() ? gathered_ : std::move(tiles_);
}

}  // namespace lifescope
