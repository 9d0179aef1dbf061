#pragma once

#include "core/big_geometry.hpp"
#include "core/density.hpp"
#include "core/forest.hpp"
#include "core/pattern.hpp"

/// What can be done with the trees of a forest, in time that goes by their nodes and not by their cells.
namespace lifescope {

static_assert(tileLevel == Forest::leafLevel + 1);

/// A tree that is centred on the origin, with nothing outside it.
struct Root {
    static constexpr int lowestLevel = tileLevel + 1;

    Node node = Node::empty;
    int level = lowestLevel;

    bool operator==(const Root&) const = default;
};

/// With empty space around it, if it is of a lower level. Refuses a level past the highest.
Root padded(Forest& forest, Root root, int level);
/// With empty space on every side.
inline Root withMargin(Forest& forest, const Root& root) {
    return padded(forest, root, root.level + 1);
}
/// With no more empty space than it must have.
Root trimmed(Forest& forest, Root root);
/// The square of half the side in the middle of four nodes.
Quarters middleOf(const Forest& forest, const Quarters& branches);
void middleOf(const Forest& forest, const Quarters& leaves, Forest::Row* rows);

/// The square of a level that is so many such squares from the origin.
Node nodeAt(const Forest& forest, const Root& root, int level, const BigPoint& place);
Pattern::Tile tileOf(const Forest& forest, Node branch, int digit);
BigRect boundsOf(const Forest& forest, const Root& root);

Root planted(Forest& forest, const Pattern& cells);
Root planted(Forest& forest, const Forest& source, const Root& root);
/// They must lie within coordinateLimit.
Pattern patternOf(const Forest& forest, const Root& root);

Root moved(Forest& forest, const Root& root, const BigPoint& offset);
Root cropped(Forest& forest, const Root& root, const BigRect& region);

/// Makes a tree from two, row by row of their leaves, and remembers what it has made.
class Combiner {
public:
    /// It must make nothing of nothing.
    using Function = std::function<StateWord(const StateWord&, const StateWord&)>;
    enum class Way { either, firstOnly, firstUnderSecond, difference };

    Combiner(Forest& forest, Way way);
    Combiner(Forest& forest, Function function) : forest_(forest), function_(std::move(function)) {}

    Node operator()(Node first, Node second = Node::empty);
    Root operator()(const Root& first, const Root& second);
    [[nodiscard]] Bytes memory() const { return made_.memory(); }

private:
    [[nodiscard]] std::optional<Node> atOnce(Node first, Node second) const;

    Forest& forest_;
    std::optional<Way> way_;
    Function function_;
    /// By the branch that has the two for its upper quarters.
    NodeTable<std::optional<Node>> made_;
};

/// Counts the cells that are not empty, and remembers the counts.
class Counter {
public:
    enum class Unit { cells, tiles };

    explicit Counter(const Forest& forest, Unit unit = Unit::cells) : forest_(forest), unit_(unit) {}

    BigInteger count(Node node, int level);
    Density density(Node node, int level);
    /// How many different tiles it has met, if those are its unit.
    [[nodiscard]] std::uint64_t differentTiles() const { return differentTiles_; }
    [[nodiscard]] Bytes memory() const { return counts_.memory(); }

private:
    /// Up to here a count fits a word.
    static constexpr int highestSmallLevel = 31;

    std::uint64_t smallCount(Node node, int level);

    const Forest& forest_;
    Unit unit_;
    std::uint64_t differentTiles_ = 0;
    /// Above that level, a place in bigCounts_.
    NodeTable<std::uint64_t> counts_;
    std::vector<std::pair<BigInteger, Density>> bigCounts_{1};
};

}  // namespace lifescope
