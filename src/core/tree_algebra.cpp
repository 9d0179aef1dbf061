#include "core/tree_algebra.hpp"

#include <bitset>
#include <map>

#include "core/refusal.hpp"

namespace lifescope {
namespace {

using Row = Forest::Row;
constexpr int leafSide = Forest::leafSide;

/// The sixteen nodes two levels down, by row and then column.
std::array<std::array<Node, 4>, 4> sixteenthsOf(const Forest& forest, const Quarters& quarters) {
    std::array<std::array<Node, 4>, 4> parts{};
    for (int quarter = 0; quarter < 4; ++quarter)
        for (int part = 0; part < 4; ++part)
            parts.at((quarter & 2) + part / 2).at(quarter % 2 * 2 + part % 2) =
                forest.quartersOf(quarters.at(quarter)).at(part);
    return parts;
}

/// The leaf whose corner is so far into four.
void leafWithin(const Forest& forest, const Quarters& leaves, int right, int down, Row* __restrict rows) {
    const auto copy = [&](int half, int firstRow, int endRow, Row* __restrict to) {
        const Row* west = forest.rowsOf(leaves[2 * half]) + firstRow;
        const Row* east = forest.rowsOf(leaves[2 * half + 1]) + firstRow;
        for (int row = 0; row < endRow - firstRow; ++row)
            to[row] = west[row] >> right | east[row] << 1 << (leafSide - 1 - right);
    };
    for (int first = 0; first < forest.rowsPerLeaf(); first += leafSide) {
        copy(0, first + down, first + leafSide, rows + first);
        copy(1, first, first + down, rows + first + leafSide - down);
    }
}

int levelHolding(const BigRect& cells) {
    return 1 + std::max({cells.left.bitWidth(), cells.top.bitWidth(), cells.right.bitWidth(),
                         cells.bottom.bitWidth()});
}

/// From one side of a tree to its nearest cell. Of the nodes along that side, it keeps the nearer quarters if
/// any is not empty, and else the further.
BigInteger gapAt(const Forest& forest, const Root& root, bool vertical, bool far) {
    BigInteger gap;
    std::vector nodes{root.node};
    for (int level = root.level; level > Forest::leafLevel; --level) {
        std::array<std::vector<Node>, 2> halves;
        for (const Node node : nodes)
            for (int quarter = 0; quarter < 4; ++quarter)
                if (const Node part = forest.quartersOf(node).at(quarter); part != Node::empty)
                    halves.at(((vertical ? quarter / 2 : quarter % 2) == 1) != far ? 1 : 0).push_back(part);
        gap = (gap << 1) + (halves[0].empty() ? 1 : 0);
        nodes = std::move(halves.at(halves[0].empty() ? 1 : 0));
        std::ranges::sort(nodes);
        nodes.erase(std::unique(nodes.begin(), nodes.end()), nodes.end());
    }
    Row lines = 0;
    for (const Node leaf : nodes)
        for (int row = 0; row < forest.rowsPerLeaf(); ++row)
            if (const Row cells = forest.rowsOf(leaf)[row]) lines |= vertical ? 1U << row % leafSide : cells;
    return (gap << Forest::leafLevel) + (far ? std::countl_zero(lines) : std::countr_zero(lines));
}

}  // namespace

Root padded(Forest& forest, Root root, int level) {
    if (level > Forest::highestLevel)
        throw Refusal("the pattern would be past the limit of 2^{} cells across", Forest::highestLevel);
    for (constexpr Node none = Node::empty; root.level < level; ++root.level) {
        const auto [a, b, c, d] = forest.quartersOf(root.node);
        root.node = forest.join({forest.join({none, none, none, a}), forest.join({none, none, b, none}),
                                 forest.join({none, c, none, none}), forest.join({d, none, none, none})});
    }
    return root;
}

Quarters middleOf(const Forest& forest, const Quarters& branches) {
    return {forest.quartersOf(branches[0])[3], forest.quartersOf(branches[1])[2],
            forest.quartersOf(branches[2])[1], forest.quartersOf(branches[3])[0]};
}

[[gnu::flatten]] void middleOf(const Forest& forest, const Quarters& leaves, Row* rows) {
    leafWithin(forest, leaves, leafSide / 2, leafSide / 2, rows);
}

Root trimmed(Forest& forest, Root root) {
    const auto occupied = [](const Quarters& quarters) {
        return 4 - std::ranges::count(quarters, Node::empty);
    };
    for (; root.level > Root::lowestLevel; --root.level) {
        const Quarters quarters = forest.quartersOf(root.node);
        const Quarters middle = middleOf(forest, quarters);
        std::ptrdiff_t parts = 0;
        for (const Node quarter : quarters) parts += occupied(forest.quartersOf(quarter));
        if (parts != occupied(middle)) break;
        root.node = forest.join(middle);
    }
    return root;
}

Node nodeAt(const Forest& forest, const Root& root, int level, const BigPoint& place) {
    const int depth = root.level - level;
    const BigInteger half = BigInteger(1) << (depth - 1);
    if (!BigRect{-half, -half, half, half}.contains(place)) return Node::empty;
    const BigPoint path = place + BigPoint{half, half};
    Node node = root.node;
    for (int bit = depth - 1; bit >= 0 && node != Node::empty; --bit)
        node = forest.quartersOf(node).at((path.y.bit(bit) ? 2 : 0) + (path.x.bit(bit) ? 1 : 0));
    return node;
}

Pattern::Tile tileOf(const Forest& forest, Node branch, int digit) {
    const Quarters& leaves = forest.quartersOf(branch);
    Pattern::Tile tile;
    for (int half = 0; half < 2; ++half) {
        const Row* west = forest.rowsOf(leaves[2 * half]) + digit * leafSide;
        const Row* east = forest.rowsOf(leaves[2 * half + 1]) + digit * leafSide;
        for (int row = 0; row < leafSide; ++row)
            tile[half * leafSide + row] = west[row] | RowBits{east[row]} << leafSide;
    }
    return tile;
}

BigRect boundsOf(const Forest& forest, const Root& root) {
    if (root.node == Node::empty) return {};
    const BigInteger half = BigInteger(1) << (root.level - 1);
    return {gapAt(forest, root, false, false) - half, gapAt(forest, root, true, false) - half,
            half - gapAt(forest, root, false, true), half - gapAt(forest, root, true, true)};
}

Root planted(Forest& forest, const Pattern& cells) {
    // Each level's squares are gathered into the next, until only the four around the origin are left.
    std::vector<std::pair<Pattern::TileIndex, Node>> squares;
    std::vector<Row> rows(4 * forest.rowsPerLeaf());
    for (auto tile = cells.tiles().begin(); tile != cells.tiles().end();) {
        const Pattern::TileIndex place{tile->first.y, tile->first.x};
        std::ranges::fill(rows, 0);
        for (; tile != cells.tiles().end() && tile->first.bounds() == place.bounds(); ++tile) {
            for (int quarter = 0; quarter < 4; ++quarter) {
                Row* leaf = &rows.at(quarter * forest.rowsPerLeaf() + tile->first.digit * leafSide);
                for (int row = 0; row < leafSide; ++row)
                    leaf[row] = tile->second[quarter / 2 * leafSide + row] >> quarter % 2 * leafSide;
            }
        }
        Quarters leaves{};
        forest.leavesOf(rows.data(), leaves);
        squares.emplace_back(place, forest.join(leaves));
    }
    const auto isAtOrigin = [](const auto& square) {
        return Rect{-1, -1, 1, 1}.contains(Point{square.first.x, square.first.y});
    };
    int level = tileLevel;
    for (; !std::ranges::all_of(squares, isAtOrigin); ++level) {
        std::map<Pattern::TileIndex, Quarters> parents;
        for (const auto& [place, node] : squares)
            parents[{place.y >> 1, place.x >> 1}].at(2 * (place.y & 1) + (place.x & 1)) = node;
        squares.clear();
        for (const auto& [place, quarters] : parents) squares.emplace_back(place, forest.join(quarters));
    }
    Quarters quarters{};
    for (const auto& [place, node] : squares) quarters.at(2 * (place.y + 1) + place.x + 1) = node;
    return {forest.join(quarters), level + 1};
}

Root planted(Forest& forest, const Forest& source, const Root& root) {
    NodeTable<Node> copies;
    Forest::Leaf rows{};
    const auto copyOf = [&](const auto& self, Node original) -> Node {
        Node& known = copies[original];
        if (known != Node::empty || original == Node::empty) return known;
        if (Forest::isLeaf(original)) {
            std::copy_n(source.rowsOf(original), source.rowsPerLeaf(), rows.begin());
            return known = forest.leafOf(rows.data());
        }
        Quarters quarters = source.quartersOf(original);
        for (Node& quarter : quarters) quarter = self(self, quarter);
        return known = forest.join(quarters);
    };
    return {copyOf(copyOf, root.node), root.level};
}

Pattern patternOf(const Forest& forest, const Root& root) {
    Pattern cells;
    const auto add = [&](const auto& self, Node node, int level, Point place) -> void {
        if (node == Node::empty) return;
        for (int digit = 0; level == tileLevel && digit < forest.digits(); ++digit)
            cells.add({place.y, place.x, digit}, tileOf(forest, node, digit));
        for (int quarter = 0; level > tileLevel && quarter < 4; ++quarter)
            self(self, forest.quartersOf(node).at(quarter), level - 1,
                 {2 * place.x + quarter % 2, 2 * place.y + quarter / 2});
    };
    for (int quarter = 0; quarter < 4; ++quarter)
        add(add, forest.quartersOf(root.node).at(quarter), root.level - 1,
            {quarter % 2 - 1, quarter / 2 - 1});
    return cells;
}

Root moved(Forest& forest, const Root& root, const BigPoint& offset) {
    if (offset == BigPoint{} || root.node == Node::empty) return root;
    // The result is a window on a tree of the next level, whose corner is `inset` into that. At every level
    // the windows within it have the low bits of the same inset, so a node has only one, and it can be
    // remembered.
    const int level = std::max(root.level, levelHolding(BigRect::at(offset, {}))) + 1;
    const BigInteger half = BigInteger(1) << (level - 1);
    const BigPoint inset = BigPoint{half, half} - offset;
    const Point withinLeaf = narrowed(BigPoint{inset.x % leafSide, inset.y % leafSide});
    const int alignedX = inset.x.trailingZeros();
    const int alignedY = inset.y.trailingZeros();
    NodeTable<std::optional<Node>> windows;
    Forest::Leaf rows{};
    // Squares that are side by side at random could make as many windows as their number to the fourth power.
    const std::size_t mostBranches = 32 * (forest.branchCount() + forest.leafCount()) + 2'000'000;
    const auto windowOn = [&](const auto& self, Quarters around, int own) -> Node {
        if (own <= alignedX) around[1] = around[3] = Node::empty;
        if (own <= alignedY) around[2] = around[3] = Node::empty;
        if (own <= std::min(alignedX, alignedY) || around == Quarters{}) return around[0];
        std::optional<Node>& known = windows[forest.join(around)];
        if (known) return *known;
        if (forest.branchCount() > mostBranches)
            throw Refusal("the tree is too tangled to be moved: it would be over 32 times as large");
        if (own == Forest::leafLevel) {
            leafWithin(forest, around, static_cast<int>(withinLeaf.x), static_cast<int>(withinLeaf.y),
                       rows.data());
            return *(known = forest.leafOf(rows.data()));
        }
        const auto parts = sixteenthsOf(forest, around);
        Quarters quarters{};
        for (int quarter = 0; quarter < 4; ++quarter) {
            const int x = quarter % 2 + (inset.x.bit(own - 1) ? 1 : 0);
            const int y = quarter / 2 + (inset.y.bit(own - 1) ? 1 : 0);
            quarters.at(quarter) =
                self(self, {parts[y][x], parts[y][x + 1], parts[y + 1][x], parts[y + 1][x + 1]}, own - 1);
        }
        return *(known = forest.join(quarters));
    };
    return trimmed(
        forest, {windowOn(windowOn, forest.quartersOf(padded(forest, root, level + 1).node), level), level});
}

Root cropped(Forest& forest, const Root& root, const BigRect& region) {
    const BigInteger half = BigInteger(1) << (root.level - 1);
    const BigRect inside = region.moved({half, half}).intersected({0, 0, half + half, half + half});
    if (inside.empty()) return {};
    // The first and last column and row, from the tree's corner. A side that cuts a node does so at the same
    // place in all of that level, so what is left of a node depends only on which sides cut it.
    const std::array sides{inside.left, inside.top, inside.right - 1, inside.bottom - 1};
    using Cuts = std::bitset<4>;
    std::array<NodeTable<std::optional<Node>>, 16> remains;
    Forest::Leaf rows{};
    const auto remainOf = [&](const auto& self, Node node, int level, Cuts cuts) -> Node {
        if (node == Node::empty || cuts.none()) return node;
        std::optional<Node>& known = remains.at(cuts.to_ulong())[node];
        if (known) return *known;
        if (level == Forest::leafLevel) {
            const auto at = [&](int side) {
                return cuts[side] ? narrowed(sides.at(side) % leafSide) : side < 2 ? 0 : leafSide - 1;
            };
            const Rect kept{at(0), at(1), at(2) + 1, at(3) + 1};
            for (int row = 0; row < forest.rowsPerLeaf(); ++row)
                rows.at(row) = kept.contains(Point{kept.left, row % leafSide})
                                   ? forest.rowsOf(node)[row] & bitsBetween(kept.left, kept.right)
                                   : 0;
            return *(known = forest.leafOf(rows.data()));
        }
        Quarters quarters = forest.quartersOf(node);
        for (int quarter = 0; quarter < 4; ++quarter) {
            Cuts own = cuts;
            for (int side = 0; side < 4; ++side) {
                const bool second = (side % 2 == 0 ? quarter % 2 : quarter / 2) == 1;
                if (!cuts[side] || sides.at(side).bit(level - 1) == second) continue;
                own[side] = false;
                if (second != (side < 2)) quarters.at(quarter) = Node::empty;
            }
            quarters.at(quarter) = self(self, quarters.at(quarter), level - 1, own);
        }
        return *(known = forest.join(quarters));
    };
    return trimmed(forest, {remainOf(remainOf, root.node, root.level, 0b1111), root.level});
}

Combiner::Combiner(Forest& forest, Way way)
    : forest_(forest), way_(way), function_([way](StateWord first, const StateWord& second) {
          for (int digit = 0; digit < first.count; ++digit) {
              RowBits& bits = first.digits.at(digit);
              const RowBits other = second.digits.at(digit);
              bits = way == Way::either       ? bits | other
                     : way == Way::firstOnly  ? bits & ~other
                     : way == Way::difference ? bits ^ other
                                              : bits & second.occupied();
          }
          return first;
      }) {}

std::optional<Node> Combiner::atOnce(Node first, Node second) const {
    constexpr Node none = Node::empty;
    if (first == none && second == none) return none;
    if (!way_) return std::nullopt;
    if (first == second) return way_ == Way::either || way_ == Way::firstUnderSecond ? first : none;
    if (first == none) return way_ == Way::either || way_ == Way::difference ? second : none;
    if (second == none) return way_ == Way::firstUnderSecond ? none : first;
    return std::nullopt;
}

Node Combiner::operator()(Node first, Node second) {
    if (const auto result = atOnce(first, second)) return *result;
    std::optional<Node>& known = made_[forest_.join({first, second})];
    if (!known && (Forest::isLeaf(first) || Forest::isLeaf(second))) {
        std::vector<Row> rows(forest_.rowsPerLeaf());
        for (int row = 0; row < leafSide; row += 2) {
            const StateWord made = function_(forest_.twoRowsOf(first, row), forest_.twoRowsOf(second, row));
            for (int digit = 0; digit < forest_.digits(); ++digit)
                std::memcpy(&rows[digit * leafSide + row], &made.digits[digit], sizeof(RowBits));
        }
        known = forest_.leafOf(rows.data());
    }
    if (!known) {
        Quarters quarters = forest_.quartersOf(first);
        const Quarters others = forest_.quartersOf(second);
        for (int quarter = 0; quarter < 4; ++quarter)
            quarters.at(quarter) = (*this)(quarters.at(quarter), others.at(quarter));
        known = forest_.join(quarters);
    }
    return *known;
}

Root Combiner::operator()(const Root& first, const Root& second) {
    const int level = std::max(first.level, second.level);
    return trimmed(forest_,
                   {(*this)(padded(forest_, first, level).node, padded(forest_, second, level).node), level});
}

std::uint64_t Counter::smallCount(Node node, int level) {
    if (node == Node::empty) return 0;
    std::uint64_t& count = counts_[node];
    if (count != 0) return count;
    if (unit_ == Unit::tiles && level == tileLevel) return ++differentTiles_, count = 1;
    if (level > Forest::leafLevel) {
        for (const Node quarter : forest_.quartersOf(node)) count += smallCount(quarter, level - 1);
        return count;
    }
    std::array<Row, leafSide> occupied{};
    for (int row = 0; row < forest_.rowsPerLeaf(); ++row)
        occupied[row % leafSide] |= forest_.rowsOf(node)[row];
    for (const RowBits cells : std::bit_cast<std::array<RowBits, leafSide / 2>>(occupied))
        count += std::popcount(cells);
    return count;
}

BigInteger Counter::count(Node node, int level) {
    if (level <= highestSmallLevel || node == Node::empty) return smallCount(node, level);
    std::uint64_t& place = counts_[node];
    if (place == 0) {
        BigInteger sum;
        for (const Node quarter : forest_.quartersOf(node)) sum = sum + count(quarter, level - 1);
        // As densityOf().
        bigCounts_.emplace_back(sum, (((sum - 1) >> (2 * level - 8)) + 1).nearest<Density>());
        place = bigCounts_.size() - 1;
    }
    return bigCounts_[place].first;
}

Density Counter::density(Node node, int level) {
    if (level <= highestSmallLevel) return densityOf(smallCount(node, level), {level});
    if (counts_[node] == 0) count(node, level);
    return bigCounts_[counts_[node]].second;
}

}  // namespace lifescope
