#pragma once

#include "core/tree_algebra.hpp"

namespace lifescope {

/// Cells as a quadtree with a forest to itself. It never changes, and so is safe to share between threads.
class Tree {
public:
    /// Copies a tree out of a forest that is in use.
    Tree(Forest& forest, const Root& root);

    [[nodiscard]] const Forest& forest() const { return forest_; }
    /// It has empty space on every side.
    [[nodiscard]] const Root& root() const { return root_; }
    [[nodiscard]] const BigRect& bounds() const { return bounds_; }
    /// The 64x64 squares that have any of its cells.
    [[nodiscard]] const BigInteger& tileCount() const { return tileCount_; }
    /// In bytes.
    [[nodiscard]] BigInteger memoryAsTiles() const {
        return tileCount_ * forest_.digits() * Pattern::bytesPerTile.count;
    }
    [[nodiscard]] Population population() const { return Counter(forest_).count(root_.node, root_.level); }
    [[nodiscard]] State highestState() const;

private:
    Root root_;
    Forest forest_;
    BigRect bounds_;
    BigInteger tileCount_;
};

}  // namespace lifescope
