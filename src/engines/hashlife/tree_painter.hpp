#pragma once

#include "core/tree_algebra.hpp"
#include "engines/hashlife/futures.hpp"

namespace lifescope {

/// Engine::reduce() for trees. Both kinds of cell that a picture shows are made trees themselves, for the
/// blocks that are in view, so that a square's densities are those of two nodes. What it remembers is good
/// until the forest is collected.
class TreePainter {
public:
    TreePainter(Forest& forest, LeafStepper& leaves, const Rule& rule);

    [[nodiscard]] Bytes memory() const;
    [[nodiscard]] Population population(const Root& root) { return counter_.count(root.node, root.level); }
    /// The patch's squares are counted from `origin`.
    void reduce(const Root& whole, Rule::Parity parity, const BigPoint& origin, const DensityPatch& patch,
                DensityImage& image);

private:
    /// The cells of a square, and its live and accented ones.
    struct Kinds {
        Node cells;
        Node live;
        Node accented;
    };

    /// `place` is counted in squares of the node's own size.
    void draw(const Kinds& kinds, int level, Point place, const DensityPatch& patch, DensityImage& image);

    Forest& forest_;
    Rule rule_;
    /// Apart from the engine's, whose leap may be half done, and is seldom of this length.
    Futures ahead_;
    Combiner live_;
    Combiner accented_;
    Counter counter_;
};

}  // namespace lifescope
