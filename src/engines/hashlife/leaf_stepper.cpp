#include "engines/hashlife/leaf_stepper.hpp"

namespace lifescope {
namespace {

using Row = Forest::Row;
constexpr int side = Forest::leafSide;

void copyOut(const Row* __restrict west, const Row* __restrict east, int count, RowBits* __restrict tape) {
    for (int row = 0; row < count; ++row) tape[row] = west[row] | RowBits{east[row]} << side;
}

}  // namespace

void LeafStepper::step(Forest& forest, std::span<const Node> squares, Rule::Parity from, int generations,
                       std::span<Node> middles) {
    const int digits = forest.digits();
    // Of each leaf, only the rows that can reach the middle.
    const int half = side / 2 + generations;
    rows_.resize(std::max(rows_.size(), squares.size() * forest.rowsPerLeaf()));

    // Two tapes of so many stay in the nearest cache.
    constexpr Coordinate squaresPerTape = 24;
    const auto stepSome = [&](Coordinate first, Coordinate end, std::vector<Tape>& tapes) {
        for (Coordinate index = first; index < end; ++index)
            for (const Node leaf : forest.quartersOf(squares[index]))
                for (const int row : {0, side / 2, side - 1}) __builtin_prefetch(forest.rowsOf(leaf) + row);
        for (Coordinate index = first; index < end; ++index) {
            const Quarters& leaves = forest.quartersOf(squares[index]);
            for (int digit = 0; digit < digits; ++digit) {
                const auto rowsOf = [&](int quarter) {
                    return forest.rowsOf(leaves[quarter]) + digit * side;
                };
                RowBits* tape = tapes[0].rows(digit) + (index - first) * 2 * half;
                copyOut(rowsOf(0) + side - half, rowsOf(1) + side - half, half, tape);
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
                Row* __restrict middle = &rows_[(index * digits + digit) * side];
                for (int row = 0; row < side; ++row) middle[row] = static_cast<Row>(tape[row] >> side / 2);
            }
        }
    };

    // Waking a thread costs about as much as so many generations of a square.
    static const Coordinate fewestShared = atoi(getenv("SH") ? getenv("SH") : "1024");
    const Coordinate count = std::ssize(squares);
    const Coordinate tasks = std::clamp<Coordinate>(count * generations / fewestShared, 1, workers_.count());
    workers_.run(tasks, [&](Coordinate task, int worker) {
        if (tapes_[worker].empty()) tapes_[worker].assign(2, Tape(digits));
        const Coordinate end = count * (task + 1) / tasks;
        for (Coordinate first = count * task / tasks; first < end; first += squaresPerTape)
            stepSome(first, std::min(first + squaresPerTape, end), tapes_[worker]);
    });
    forest.leavesOf(rows_.data(), middles);
}

}  // namespace lifescope
