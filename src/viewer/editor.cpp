#include "viewer/editor.hpp"

#include "core/cell_algebra.hpp"
#include "formats/library.hpp"

namespace lifescope {
namespace {

Cells stampOf(const Cells& cells) {
    if (cells.empty()) throw Refusal("that pattern has no live cells");
    return centred(cells);
}

}  // namespace

void Editor::beginStroke(const BigPoint& cell) {
    strokeEnd_ = cell;
    commands_.post(command::Stroke{Pattern{{0, 0}}, cell, command::Stroke::Part::first, pen_});
}

void Editor::extendStroke(const BigPoint& cell) {
    constexpr Coordinate longestStep = 1 << 17;
    const BigPoint from = std::exchange(strokeEnd_, cell);
    const Point step = narrowed(cell - from);
    if (step == Point{}) return;
    if (std::max(std::abs(step.x), std::abs(step.y)) > longestStep) throw Refusal("zoom in to draw");
    commands_.post(command::Stroke{line({}, step), from, command::Stroke::Part::further, pen_});
}

void Editor::beginSelection(const BigPoint& cell) {
    selectionAnchor_ = cell;
    selection_.reset();
}

void Editor::extendSelection(const BigPoint& cell) {
    const Grid& grid = camera_.grid();
    const BigRect anchor = BigRect::at(selectionAnchor_, {1, 1});
    // On a torus it may go once round.
    const Size lap = grid.bounds().size();
    const BigRect dragged = anchor.united(BigRect::at(cell, {1, 1}));
    const BigRect spanned = grid.wraps()
                                ? dragged.intersected(anchor.widened({lap.width - 1, lap.height - 1}))
                                : grid.clipped(dragged);
    selection_ = spanned.empty() ? std::nullopt : std::optional{spanned};
}

const BigRect& Editor::requireSelection() const {
    if (!selection_) throw Refusal("nothing is selected; hold Shift and drag");
    return *selection_;
}

void Editor::copySelection(command::Copy::Original original, std::function<void(const std::string&)> done) {
    commands_.post(command::Copy{requireSelection(), original},
                   [done = std::move(done)](const Outcome& outcome) { done(outcome.text); });
}

void Editor::refillSelection(std::optional<Soup> soup) {
    commands_.post(command::Refill{requireSelection(), std::move(soup)});
}

void Editor::requireStampReady() {
    collectStamp(patience_);
    if (busy()) throw Refusal("the stamp is still being made");
}

void Editor::makeStamp(std::function<NewStamp()> make) {
    requireStampReady();
    coming_ = std::async(std::launch::async, std::move(make));
    comingIsWanted_ = true;
    collectStamp(patience_);
    if (busy()) notices_.show("Making the stamp");
}

void Editor::collectStamp(Seconds patience) {
    if (!busy() || coming_.wait_for(patience) != std::future_status::ready) return;
    auto made = std::move(coming_);
    if (!comingIsWanted_) return;
    const auto [cells, rule, warning] = made.get();
    stampRule_ = rule;
    stamp_ = cells;
    selection_.reset();
    if (!warning.empty()) notices_.show(warning, Message::Kind::warning);
}

void Editor::hold(const Cells& cells) {
    makeStamp([cells] { return NewStamp{stampOf(cells)}; });
}

void Editor::paste(std::string text, const Rule& rule) {
    makeStamp([text = std::move(text), rule] {
        const PatternFile file = readPatternText(text, "the clipboard");
        return NewStamp{
            stampOf(file.cells), file.rule,
            file.rule == rule || (file.rule.table == rule.table && file.rule.states == 2 && rule.hasMarks())
                ? ""
                : fmt::format("The pasted pattern is for {}, and the rule here is {}", file.rule.text(),
                              rule.text())};
    });
}

void Editor::transformStamp(Symmetry symmetry) {
    requireStampReady();
    if (stamp_.empty())
        throw Refusal("there is no stamp to flip or turn; paste one, or pick one from the library");
    const Neighbourhood shape =
        camera_.lattice().hexagonal() ? Neighbourhood::hexagonal : Neighbourhood::moore;
    makeStamp([cells = stamp_, rule = stampRule_, symmetry, shape] {
        return NewStamp{transformed(*cells.expanded(), symmetry, shape), rule};
    });
}

void Editor::dropStamp() {
    stamp_ = {};
    comingIsWanted_ = false;
}

void Editor::stampAt(const BigPoint& cell) {
    requireStampReady();
    if (!stamp_.empty()) commands_.post(command::Stamp{stamp_, cell, stampRule_});
}

void Editor::dropGlider(const BigPoint& cell) {
    Pattern glider = centred(*builtInPattern("glider").cells.expanded());
    for (int turn = 0; turn < gliderTurns_; ++turn) glider = transformed(glider, Symmetry::turnClockwise);
    commands_.post(command::Stamp{std::move(glider), cell});
}

std::string_view Editor::turnGlider() {
    constexpr std::array headings{"south-east", "south-west", "north-west", "north-east"};
    gliderTurns_ = (gliderTurns_ + 1) % 4;
    return headings.at(gliderTurns_);
}

}  // namespace lifescope
