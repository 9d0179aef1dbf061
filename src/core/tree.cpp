#include "core/tree.hpp"

namespace lifescope {

Tree::Tree(Forest& forest, const Root& root)
    : root_(withMargin(forest, trimmed(forest, root))),
      forest_(forest.extract(root_.node)),
      bounds_(boundsOf(forest_, root_)),
      tileCount_(Counter(forest_, Counter::Unit::tiles).count(root_.node, root_.level)) {}

State Tree::highestState() const {
    State highest = 0;
    for (std::uint32_t leaf = 1; leaf < forest_.leafCount(); ++leaf)
        for (int row = 0; row < Forest::leafSide; row += 2)
            forest_.twoRowsOf(Node{leaf}, row).forEachState([&](State state, RowBits) {
                highest = std::max(highest, state);
            });
    return highest;
}

}  // namespace lifescope
