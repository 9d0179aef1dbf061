#include <array>
#include <unordered_map>
#include <vector>

#include "formats/macrocell.hpp"
#include "formats/rule_text.hpp"
#include "formats/writing.hpp"

namespace lifescope {
namespace {

using namespace macrocell;

class MacrocellWriter {
public:
    MacrocellWriter(Writing& out, const Forest& forest, const Rule& rule)
        : out_(out), forest_(forest), digits_(rule.digits()) {}

    /// The root must have empty space above its cells.
    void write(const Root& root) { writeSquare(root.node, Node::empty, root.level); }

private:
    using Index = std::uint64_t;
    /// A leaf's cells and three zeros, a node's children, or at level 1 four states.
    using Content = std::array<std::uint64_t, 4>;

    struct Written {
        int level = 0;
        Content content{};
        Index index = 0;
    };

    /// The cells are moved to the file's centre on the way, so that they are never held twice. This writes
    /// the square that has all of `upper` but its top row, and the top row of `lower`.
    Index writeSquare(Node upper, Node lower, int level) {
        static_assert(rootCentre == Point{0, 1});
        const auto both = std::bit_cast<std::uint64_t>(std::array{upper, lower});
        if (both == 0) return 0;
        if (const auto known = indices_.find(both); known != indices_.end()) return known->second;
        if (level == Forest::leafLevel) return indices_[both] = writeLeaves(upper, lower);
        const auto [a, b, c, d] = forest_.quartersOf(upper);
        const Quarters& below = forest_.quartersOf(lower);
        return indices_[both] = writeOnce(
                   level, {writeSquare(a, c, level - 1), writeSquare(b, d, level - 1),
                           writeSquare(c, below[0], level - 1), writeSquare(d, below[1], level - 1)});
    }

    /// Apart, or its rows would be on the stack once for each of thousands of levels.
    [[gnu::noinline]] Index writeLeaves(Node upper, Node lower) {
        const auto leaves = static_cast<Coordinate>(forest_.leafCount());
        out_.reached(std::min(++leavesDone_, leaves), leaves);
        Forest::Leaf rows{};
        std::copy_n(forest_.rowsOf(upper) + 1, forest_.rowsPerLeaf() - 1, rows.begin());
        for (int first = 0; first < forest_.rowsPerLeaf(); first += Forest::leafSide)
            rows.at(first + Forest::leafSide - 1) = forest_.rowsOf(lower)[first];
        return writeCells(rows.data(), Forest::leafLevel, {});
    }

    /// Part of such a square. Golly has leaves only for two states.
    Index writeCells(const Forest::Row* rows, int level, Point corner) {
        const auto cellsAt = [&](int digit, int row) -> RowBits {
            return rows[digit * Forest::leafSide + corner.y + row] >> corner.x;
        };
        Content content{};
        if (level == 0) {
            for (int digit = 0; digit < digits_; ++digit) content[0] |= (cellsAt(digit, 0) & 1) << digit;
            return content[0];
        }
        if (level == leafLevel) {
            for (int digit = 0; digit < digits_; ++digit)
                for (int row = 0; row < leafSide; ++row)
                    content[0] |= (cellsAt(digit, row) & 0xFF) << leafSide * row;
            if (digits_ == 1 || content[0] == 0) return writeOnce(level, content);
        }
        for (int child = 0; child < 4; ++child)
            content[child] = writeCells(rows, level - 1, corner + childOffset(level, child));
        return writeOnce(level, content);
    }

    Index writeOnce(int level, const Content& content) {
        // Word by word, here and below: an array's own == is a call to memcmp, for every node.
        if ((content[0] | content[1] | content[2] | content[3]) == 0) return 0;
        std::uint64_t hash = 0;
        for (const std::uint64_t part : content) hash = mixed(hash, part);
        Written& slot = recent_[hash >> (64 - recentBits_)];
        if (slot.level == level && std::ranges::equal(slot.content, content, std::equal_to()))
            return slot.index;
        if (level == leafLevel && digits_ == 1)
            writeLeaf(content[0]);
        else
            out_.writeNumbers(level, content[0], content[1], content[2], content[3]);
        slot = {level, content, ++lastIndex_};
        return lastIndex_;
    }

    void writeLeaf(std::uint64_t cells) {
        std::array<char, leafSide*(leafSide + 1) + 1> line{};
        std::size_t length = 0;
        for (; cells != 0; cells >>= leafSide) {
            for (int column = 0; column < leafSide; ++column)
                line[length + column] = (cells >> column & 1) != 0 ? '*' : '.';
            length += std::bit_width(cells & 0xFF);
            line[length++] = '$';
        }
        line[length++] = '\n';
        out_.write({line.data(), length});
    }

    Writing& out_;
    const Forest& forest_;
    int digits_;
    std::unordered_map<std::uint64_t, Index> indices_;
    // The format allows a square to be written twice, so within leaves a cache of limited size can stand in
    // for a table of them all, which for a soup would be many times the size of the cells.
    int recentBits_ = std::min<int>(19, 7 + std::bit_width(forest_.leafCount() + forest_.branchCount()));
    std::vector<Written> recent_{std::size_t{1} << recentBits_};
    Index lastIndex_ = 0;
    Coordinate leavesDone_ = 0;
};

}  // namespace

void writeMacrocell(Writing& out, const World& world) {
    out.print("[M2] (lifescope)\n#R {}\n#G {}\n", ruleText(world.rule, world.grid),
              world.generation.number.text());
    out.writeTaggedNotes(world.notes);
    if (const Tree* tree = world.cells.tree())
        return MacrocellWriter(out, tree->forest(), world.rule).write(tree->root());
    Forest forest(world.cells.digits());
    const Root roomy = withMargin(forest, world.cells.plantedIn(forest));
    MacrocellWriter(out, forest, world.rule).write(roomy);
}

}  // namespace lifescope
