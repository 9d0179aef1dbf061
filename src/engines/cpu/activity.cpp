#include "engines/cpu/activity.hpp"

#include "core/density.hpp"
#include "engines/cpu/strip.hpp"

namespace lifescope::cpu {
namespace {

/// With a larger share changed, little is out of their reach.
constexpr double busy = 0.4;
/// In a world that is all awake.
constexpr int passesBetweenLooks = 16;

/// Adds the tiles of the cells that some places are, on whichever copies of a glued grid they lie.
void addGlued(TileSet& tiles, const Grid& grid, Rect places) {
    const glsl::Gluing gluing = grid.gluing();
    if (grid.joinsSidesStraight()) places.right = std::min(places.right, places.left + grid.size.width);
    const auto cellAt = [&](Coordinate x, Coordinate y) {
        const glsl::GluedCell cell = glsl::gluedCellAt(gluing, x, y);
        return Rect::at({cell.x, cell.y}, {1, 1});
    };
    for (Coordinate y = places.top, rows = 0; y < places.bottom; y += rows) {
        rows = places.bottom - y;
        for (Coordinate x = places.left, columns = 0; x < places.right; x += columns) {
            // The piece keeps to one copy. In a mirror, its rows may run either way.
            const glsl::GluedCell first = glsl::gluedCellAt(gluing, x, y);
            const auto [along, across] = first.stepX != 0 ? Point{first.x, first.y} : Point{first.y, first.x};
            columns = std::min(places.right - x,
                               first.stepX + first.stepY < 0 ? along + 1 : grid.size.width - along);
            rows = std::min({rows, grid.size.height - across, gluing.mirrorsY ? across + 1 : rows});
            tiles.add(cellAt(x, y).united(cellAt(x + columns - 1, y + rows - 1)).coarsened(tileSize));
        }
    }
}

}  // namespace

// A window steps about `depth` rows of halo besides its own, so a flat grid wants shallow passes.
Activity::Activity(const Grid& grid, const Rule& rule)
    : grid_(grid),
      deepest_(grid.allowsDeepHalos(rule)
                   ? static_cast<int>(std::clamp<Coordinate>(grid.size.height, 4, deepest))
                   : 1),
      changed_(grid.size),
      outdated_(grid.size),
      awake_(grid.size),
      found_(grid.size) {
    noteEdit(Rect::at({}, grid.size));
    lookAtOnce();
}

void Activity::noteEdit(const Rect& cells) {
    changed_.add(cells.coarsened(tileSize).intersected(changed_.bounds()));
    backIsPrevious_ = false;
}

void Activity::lookAtOnce() {
    passesSinceLooking_ = passesBetweenLooks;
}

void Activity::noteBackLost() {
    outdated_.add(outdated_.bounds());
    backIsPrevious_ = false;
}

void Activity::spread(int depth, TileSet& reached) const {
    if (changed_.share() > busy) return reached.add(reached.bounds());
    reached.surround(changed_, divideUp(depth, tileSize.height));
    if (!grid_.glued()) return;

    const Rect whole = Rect::at({}, grid_.size);
    const Size tiles = changed_.bounds().size();
    for (Coordinate y = 0; y < tiles.height; ++y) {
        const bool nearEnd = y * tileSize.height < depth || (y + 1) * tileSize.height + depth > whole.bottom;
        // The last column may be narrower than the depth.
        for (Coordinate x = 0; x < tiles.width; x = nearEnd ? x + 1 : std::max(x + 1, tiles.width - 2))
            if ((changed_.from({x, y}) & 1) != 0)
                addGlued(
                    reached, grid_,
                    Rect::at({x, y}, {1, 1}).refined(tileSize).intersected(whole).widened({depth, depth}));
    }
}

void Activity::addChanging(TileSet& tiles) const {
    TileSet reached(grid_.size);
    spread(generationsAhead, reached);
    tiles.add(reached);
}

Activity::Pass Activity::beginPass(Generations wanted) {
    const bool wasQuiet = share_ < 0.5;
    depth_ = static_cast<int>(std::min<std::uint64_t>(wanted.count, deepest_));
    // Odd depths add up to any number, so once on them it need never pay for a change.
    if (wasQuiet && lastDepth_ % 2 == 1 && depth_ % 2 == 0) --depth_;

    spread(std::max(depth_, generationsAhead), awake_);
    if ((lastDepth_ + depth_) % 2 != 0) outdated_.add(outdated_.bounds());
    outdated_.add(awake_);
    share_ = outdated_.share();

    // A pass of one generation compares with the back grid, which it then writes over.
    const bool canTell = std::exchange(backIsPrevious_, false) || depth_ > 1;
    looking_ = canTell && (wasQuiet || share_ < 1 || passesSinceLooking_ >= passesBetweenLooks);
    if (looking_) found_.remove(found_.bounds());
    return pass();
}

Activity::Pass Activity::pass() {
    return {depth_, outdated_, share_, looking_ ? &found_ : nullptr,
            looking_ || share_ < 1 || passesSinceLooking_ + 1 >= passesBetweenLooks};
}

void Activity::endPass() {
    changed_ = looking_ ? found_ : awake_;
    outdated_ = awake_;
    passesSinceLooking_ = looking_ ? 0 : std::min(passesSinceLooking_ + 1, passesBetweenLooks);
    lastDepth_ = depth_;
    backIsPrevious_ = depth_ == 1;
}

}  // namespace lifescope::cpu
