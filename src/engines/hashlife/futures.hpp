#pragma once

#include "engines/hashlife/leaf_stepper.hpp"

namespace lifescope {

/// How far to step: 2^exponent generations.
struct Leap {
    int exponent = 0;
    /// Of the first generation, if the rule cares.
    Rule::Parity from = Rule::Parity::even;
};

/// Works out, and remembers, what the middles of squares will become. This is Gosper's HashLife.
///
/// A square of level n decides its middle for 2^(n - 2) generations. Nine overlapping squares of the level
/// below give a ring of that future half way there; four squares made of those give the rest of the way. A
/// shorter leap stops after the nine, and takes the middles of the four as they are.
///
/// The usual recursion looks up one node at a time, and waits for the memory each time. This takes a whole
/// list of squares through each stage together, and passes down the list of those below whose futures are not
/// yet known. So look-ups overlap, and leaves are stepped by the tapeful. Its stack is in the open, so that
/// it can be left off at any moment, and garbage collected around it.
class Futures {
public:
    Futures(Forest& forest, LeafStepper& leaves) : forest_(forest), leaves_(leaves) {}

    [[nodiscard]] Bytes memory() const { return {known_.size() * sizeof(Known)}; }

    /// Sets about squares of one level, which is at least 2 more than the exponent.
    void begin(std::span<const Node> squares, int level, Leap leap);
    [[nodiscard]] bool busy() const { return depth_ > 0; }
    /// Works for up to a millisecond or so. If it throws, it must be abandoned.
    void work();
    void abandon();
    /// From 0 to 1, as if all the parts took equally long.
    [[nodiscard]] double progress() const;
    /// Of a square that has been begun, once it is no longer busy.
    [[nodiscard]] Node futureOf(Node square) const { return known_[Forest::indexOf(square)].future; }

    /// What it takes to go on is always kept.
    enum class Keeping { futures, cellsOnly };
    /// Drops all of the forest but the trees of `roots`, which are renumbered.
    void collect(std::span<Node> roots, Keeping keeping);

private:
    struct Known {
        Node future = Node::empty;
        /// Says which leap it is for. It is set as soon as the square is listed.
        std::uint32_t stamp = 0;
    };

    enum class Stage { fresh, halfWay, allTheWay };

    struct Task {
        std::vector<Node> squares;
        /// Those that are in hand.
        std::size_t first = 0;
        std::size_t end = 0;
        Stage stage = Stage::fresh;
        /// Nine for each of those, or four.
        std::vector<Node> parts;
    };

    [[nodiscard]] std::uint32_t stampAt(int level) const;
    /// Makes a task, one level down, of those whose futures are not known.
    void require(std::span<const Node> squares);
    void split(Task& task);
    void regroup(Task& task, int level);
    void finish(Task& task);
    void remember(Task& task, std::span<const Node> futures);

    Forest& forest_;
    LeafStepper& leaves_;
    Buffer<Known> known_;
    Leap leap_;
    int topLevel_ = 0;
    /// The first `depth_` are the stack. The rest are kept for their memory.
    std::vector<Task> tasks_;
    int depth_ = 0;
    std::vector<Quarters> groups_;
    std::vector<Node> joined_;
    std::vector<Forest::Row> rows_;
};

}  // namespace lifescope
