#include "viewer/editor.hpp"

#include "formats/library.hpp"

namespace lifescope {

void Editor::beginStroke(Point cell) {
    ink_ = session_.engine().read(Rect::at(session_.grid().wrapped(cell), {1, 1})).empty() ? Ink::live
                                                                                           : Ink::dead;
    strokeEnd_ = cell;
    session_.paint({cell}, ink_);
}

void Editor::extendStroke(Point cell) {
    constexpr Coordinate longestStep = 1 << 17;
    const Point from = std::exchange(strokeEnd_, cell);
    if (from == cell) return;
    if (std::max(std::abs(cell.x - from.x), std::abs(cell.y - from.y)) > longestStep)
        throw Refusal("zoom in to draw");
    session_.paint(line(from, cell), ink_, Session::Undo::withPrevious);
}

void Editor::beginSelection(Point cell) {
    selectionAnchor_ = cell;
    selection_.reset();
}

void Editor::extendSelection(Point cell) {
    const Grid& grid = session_.grid();
    // On a torus it may go once round.
    const Point reach{grid.size.width - 1, grid.size.height - 1};
    const Point low = selectionAnchor_ - reach;
    const Point high = selectionAnchor_ + reach;
    const Rect allowed = grid.wraps() ? Rect{low.x, low.y, high.x + 1, high.y + 1} : grid.bounds();
    const Rect spanned =
        Rect::at(selectionAnchor_, {1, 1}).united(Rect::at(cell, {1, 1})).intersected(allowed);
    selection_ = spanned.empty() ? std::nullopt : std::optional{spanned};
}

Rect Editor::requireSelection() const {
    if (!selection_) throw Refusal("nothing is selected; hold Shift and drag");
    return *selection_;
}

void Editor::copySelection(std::function<void(const std::string&)> done) {
    session_.read(requireSelection(), [this, done = std::move(done)](const Pattern& cells) {
        constexpr Bytes mostCopied = Bytes::mebibytes(16);
        if (cells.memory() > mostCopied) {
            // A cut has its clearing in the queue, which must not go ahead.
            session_.jobs().abandon(JobQueue::Resolve::ordinary);
            throw Refusal("that is too much for the clipboard; save it as a file");
        }
        done(clipboardText(cells, session_.engine().rule()));
    });
}

void Editor::refillSelection(std::optional<Soup> soup) {
    session_.refill(requireSelection(), soup);
}

void Editor::hold(const Pattern& cells) {
    if (cells.empty()) throw Refusal("that pattern has no live cells");
    stamp_ = centred(cells);
    selection_.reset();
}

void Editor::transformStamp(Symmetry symmetry) {
    if (stamp_.empty())
        throw Refusal("there is no stamp to flip or turn; paste one, or pick one from the library");
    stamp_ = transformed(stamp_, symmetry);
}

void Editor::place(const Pattern& cells, Point centre) {
    const Grid& grid = session_.grid();
    const Rect bounds = cells.bounds().moved(centre);
    if (grid.finite() && !grid.size.holds(bounds.size()))
        throw Refusal("the {}x{} pattern is larger than the {}x{} grid", bounds.width(), bounds.height(),
                      grid.size.width, grid.size.height);
    if (!grid.wraps() && !grid.bounds().contains(bounds))
        throw Refusal("that would lie over the grid's edge");
    session_.paint(translated(cells, centre), Ink::live);
}

void Editor::dropGlider(Point cell) {
    Pattern glider = centred(builtInPattern("glider").cells);
    for (int turn = 0; turn < gliderTurns_; ++turn) glider = transformed(glider, Symmetry::turnClockwise);
    place(glider, cell);
}

std::string_view Editor::turnGlider() {
    constexpr std::array headings{"south-east", "south-west", "north-west", "north-east"};
    gliderTurns_ = (gliderTurns_ + 1) % 4;
    return headings.at(gliderTurns_);
}

}  // namespace lifescope
