#include "viewer/pen.hpp"

#include "formats/library.hpp"

namespace lifescope {

void Pen::beginStroke(const BigPoint& cell) {
    strokeEnd_ = cell;
    commands_.post(command::Stroke{Pattern{{0, 0}}, cell, command::Part::first, state_});
}

void Pen::extendStroke(const BigPoint& cell) {
    constexpr Coordinate longestStep = 1 << 17;
    const BigPoint from = std::exchange(strokeEnd_, cell);
    const Point step = narrowed(cell - from);
    if (step == Point{}) return;
    if (std::max(std::abs(step.x), std::abs(step.y)) > longestStep) throw Refusal("zoom in to draw");
    commands_.post(command::Stroke{line({}, step), from, command::Part::further, state_});
}

void Pen::dropGlider(const BigPoint& cell) {
    Pattern glider = centred(*builtInPattern("glider").cells.expanded());
    for (int turn = 0; turn < gliderTurns_; ++turn) glider = transformed(glider, Symmetry::turnClockwise);
    commands_.post(command::Stamp{std::move(glider), cell});
}

std::string_view Pen::turnGlider() {
    constexpr std::array headings{"south-east", "south-west", "north-west", "north-east"};
    gliderTurns_ = (gliderTurns_ + 1) % 4;
    return headings.at(gliderTurns_);
}

}  // namespace lifescope
