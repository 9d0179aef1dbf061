#include "engines/hashlife/leaf_stepper.hpp"

namespace lifescope {
namespace {

using Row = Forest::Row;
constexpr int leafSide = Forest::leafSide;
/// Handing a task to a thread that is awake costs about as much as so many generations of a square.
constexpr Coordinate fewestShared = 512;

void copyOut(const Row* __restrict west, const Row* __restrict east, int count, RowBits* __restrict tape) {
    for (int row = 0; row < count; ++row) tape[row] = west[row] | RowBits{east[row]} << leafSide;
}

}  // namespace

// Threads fall asleep between lists unless leaves are most of the work, as they are in chaos. To wake them
// for the odd list would lose time.
Coordinate LeafStepper::tasksFor(Coordinate squareSteps) {
    constexpr int convincing = 8;
    if (squareSteps < 2 * fewestShared) return 1;
    streak_ = std::clamp(streak_ + (sinceLongList_.elapsed() < Seconds{2e-4} ? 1 : -2), 0, 2 * convincing);
    return streak_ < convincing ? 1 : std::min<Coordinate>(squareSteps / fewestShared, workers_.count());
}

void LeafStepper::step(Forest& forest, std::span<const Node> squares, Rule::Parity from, int generations,
                       std::span<Node> middles) {
    const int digits = forest.digits();
    // Of each leaf, only the rows that can reach the middle.
    const int half = leafSide / 2 + generations;
    rows_.resize(std::max(rows_.size(), squares.size() * forest.rowsPerLeaf()));

    // Two tapes of so many stay in the nearest cache.
    constexpr Coordinate squaresPerTape = 24;
    const auto stepSome = [&](Coordinate first, Coordinate end, std::vector<Tape>& tapes) {
        for (Coordinate index = first; index < end; ++index)
            for (const Node leaf : forest.quartersOf(squares[index]))
                for (const int row : {0, leafSide / 2, leafSide - 1})
                    __builtin_prefetch(forest.rowsOf(leaf) + row);
        for (Coordinate index = first; index < end; ++index) {
            const Quarters& leaves = forest.quartersOf(squares[index]);
            for (int digit = 0; digit < digits; ++digit) {
                const auto rowsOf = [&](int quarter) {
                    return forest.rowsOf(leaves[quarter]) + digit * leafSide;
                };
                RowBits* tape = tapes[0].rows(digit) + (index - first) * 2 * half;
                copyOut(rowsOf(0) + leafSide - half, rowsOf(1) + leafSide - half, half, tape);
                copyOut(rowsOf(2), rowsOf(3), half, tape + half);
            }
        }
        for (int generation = 0; generation < generations; ++generation)
            steppers_.from(after(from, generation))(tapes[generation % 2], tapes[1 - generation % 2],
                                                    (end - first) * 2 * half);
        for (Coordinate index = first; index < end; ++index) {
            for (int digit = 0; digit < digits; ++digit) {
                const RowBits* __restrict tape =
                    tapes[generations % 2].rows(digit) + (index - first) * 2 * half + generations;
                Row* __restrict middle = &rows_[(index * digits + digit) * leafSide];
                for (int row = 0; row < leafSide; ++row)
                    middle[row] = static_cast<Row>(tape[row] >> leafSide / 2);
            }
        }
    };

    const Coordinate count = std::ssize(squares);
    const Coordinate tasks = tasksFor(count * generations);
    workers_.run(tasks, [&](Coordinate task, int worker) {
        if (tapes_[worker].empty()) tapes_[worker].assign(2, Tape(digits));
        const Coordinate end = count * (task + 1) / tasks;
        for (Coordinate first = count * task / tasks; first < end; first += squaresPerTape)
            stepSome(first, std::min(first + squaresPerTape, end), tapes_[worker]);
    });
    if (count * generations >= 2 * fewestShared) sinceLongList_ = {};
    forest.leavesOf(rows_.data(), middles);
}

}  // namespace lifescope
