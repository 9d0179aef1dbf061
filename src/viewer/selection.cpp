#include "viewer/selection.hpp"

#include "formats/setup.hpp"

namespace lifescope {

void Selection::drop() {
    region_.reset();
    anchor_.reset();
    carry_.reset();
    moved_ = false;
}

void Selection::dropIfMoved() {
    if (moved_) drop();
}

void Selection::narrowTo(std::optional<BigRect> within) {
    const bool anyCopy = !within;
    commands_.post(command::Measure{std::move(within)}, [this, anyCopy](const Outcome& outcome) {
        const BigRect& box = outcome.bounds;
        if (box.empty()) throw Refusal("there are no live cells to select");
        anchor_.reset();
        carry_.reset();
        region_ = anyCopy ? box.moved(camera_.nearestCopy(box.centre()) - box.centre()) : box;
    });
}

void Selection::selectAll() {
    narrowTo(std::nullopt);
}

void Selection::shrink() {
    narrowTo(requireRegion());
}

void Selection::beginDrag(const BigPoint& cell) {
    pointer_ = cell;
    if (region_ && region_->contains(cell)) {
        carry_ = {region_->corner() - cell};
    } else {
        drop();
        anchor_ = cell;
    }
}

void Selection::dragTo(const BigPoint& cell) {
    pointer_ = cell;
    if (anchor_) span(cell);
    keepUp();
}

void Selection::keepUp() {
    if (commands_.empty()) carryToPointer();
}

void Selection::endDrag() {
    carryToPointer();
    anchor_.reset();
    carry_.reset();
}

void Selection::span(const BigPoint& cell) {
    const Grid& grid = camera_.grid();
    const BigRect anchor = BigRect::at(*anchor_, {1, 1});
    // On a torus it may go once round.
    const Size lap = grid.bounds().size();
    const BigRect dragged = anchor.united(BigRect::at(cell, {1, 1}));
    const BigRect spanned = grid.wraps()
                                ? dragged.intersected(anchor.widened({lap.width - 1, lap.height - 1}))
                                : grid.clipped(dragged);
    region_ = spanned.empty() ? std::nullopt : std::optional{spanned};
}

void Selection::carryToPointer() {
    if (!carry_) return;
    BigPoint corner = pointer_ + carry_->grip;
    // It slides along an edge.
    if (const Grid& grid = camera_.grid(); grid != Grid{} && !grid.wraps()) {
        const BigRect room = grid.bounds();
        corner = {std::clamp(corner.x, room.left, room.right - region_->width()),
                  std::clamp(corner.y, room.top, room.bottom - region_->height())};
    }
    if (corner != region_->corner())
        rearrange(BigRect::at(corner, region_->size()), std::nullopt,
                  std::exchange(carry_->part, command::Part::further));
}

const BigRect& Selection::requireRegion() const {
    if (!region_) throw Refusal("nothing is selected; hold Shift and drag");
    return *region_;
}

void Selection::copy(command::Copy::Original original, std::function<void(const std::string&)> done) {
    commands_.post(
        command::Copy{original == command::Copy::Original::kept ? region_ : requireRegion(), original},
        [done = std::move(done)](const Outcome& outcome) { done(outcome.text); });
}

void Selection::refill(std::optional<Soup> soup) {
    commands_.post(command::Refill{requireRegion(), std::move(soup)});
}

void Selection::rearrange(const BigRect& goal, std::optional<Symmetry> symmetry, command::Part part) {
    requireOnGrid(camera_.grid(), goal);
    commands_.post(command::Rearrange{*region_, goal, symmetry, part});
    region_ = goal;
    anchor_.reset();
    moved_ = true;
}

void Selection::nudge(Point step) {
    rearrange(requireRegion().moved(step), std::nullopt);
}

void Selection::transform(Symmetry symmetry) {
    const BigRect region = requireRegion();
    requireTurnable({}, region.size());
    const Size size = narrowed(region.moved(-region.corner())).size();
    const Size turned = Orientation::of(symmetry, camera_.lattice().shape())(Rect::at({}, size)).size();
    // Rounded towards 0, so that the next turn takes back what this one is out by.
    const Point inwards{(size.width - turned.width) / 2, (size.height - turned.height) / 2};
    rearrange(BigRect::at(region.corner() + inwards, turned), symmetry);
}

}  // namespace lifescope
