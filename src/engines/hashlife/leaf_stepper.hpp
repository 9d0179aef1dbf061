#pragma once

#include "core/forest.hpp"
#include "engines/simd/tape.hpp"
#include "engines/simd/workers.hpp"

namespace lifescope {

/// HashLife's base case. Four leaves are 64 cells wide, which is a word; so many such squares are laid end to
/// end on a tape, and stepped together by the rule's circuit. After up to 16 generations the middle of each
/// is a leaf.
class LeafStepper {
public:
    LeafStepper(const Rule& rule, ThreadCount threads)
        : steppers_(rule), workers_(threads), tapes_(threads.count) {}

    [[nodiscard]] int threads() const { return workers_.count(); }
    void step(Forest& forest, std::span<const Node> squares, Rule::Parity from, int generations,
              std::span<Node> middles);

private:
    Coordinate tasksFor(Coordinate squareSteps);

    PlaneSteppers steppers_;
    Workers workers_;
    /// Two for each worker, once it has needed them.
    std::vector<std::vector<Tape>> tapes_;
    std::vector<Forest::Row> rows_;
    /// How many long lists have come hard upon each other.
    int streak_ = 0;
    Stopwatch sinceLongList_;
};

}  // namespace lifescope
