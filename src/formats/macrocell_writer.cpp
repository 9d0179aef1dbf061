#include <array>
#include <vector>

#include "formats/macrocell.hpp"
#include "formats/rule_text.hpp"
#include "formats/writing.hpp"

namespace lifescope {
namespace {

using namespace macrocell;

class MacrocellWriter {
public:
    MacrocellWriter(Writing& out, const Cells& cells, const Rule& rule)
        : out_(out),
          digits_(rule.digits()),
          forest_(digits_),
          root_(moved(forest_, cells.plantedIn(forest_), -rootCentre)) {}

    void write() { writeNode(root_.node, root_.level); }

private:
    using Index = std::uint64_t;
    /// A leaf's cells and three zeros, a node's children, or at level 1 four states.
    using Content = std::array<std::uint64_t, 4>;

    struct Written {
        int level = 0;
        Content content{};
        Index index = 0;
    };

    Index writeNode(Node node, int level) {
        Index& index = indices_[node];
        if (index != 0 || node == Node::empty) return index;
        if (level == Forest::leafLevel) {
            // About half the leaves are those from before the move.
            leavesDone_ += 2;
            out_.reached(leavesDone_,
                         std::max<Coordinate>(leavesDone_, static_cast<Coordinate>(forest_.leafCount())));
            return index = writeCells(forest_.rowsOf(node), level, {});
        }
        Content children{};
        for (int child = 0; child < 4; ++child)
            children.at(child) = writeNode(forest_.quartersOf(node).at(child), level - 1);
        return index = writeOnce(level, children);
    }

    /// Part of one of the forest's leaves. Golly has leaves only for two states.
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
        if (content == Content{}) return 0;
        std::uint64_t hash = 0;
        for (const std::uint64_t part : content) hash = mixed(hash, part);
        Written& slot = recent_[hash >> (64 - recentBits_)];
        if (slot.level == level && slot.content == content) return slot.index;
        if (level == leafLevel && digits_ == 1)
            writeLeaf(content[0]);
        else
            out_.print("{} {} {} {} {}\n", level, content[0], content[1], content[2], content[3]);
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
    int digits_;
    Forest forest_;
    Root root_;
    NodeTable<Index> indices_;
    // The format allows a square to be written twice, so within leaves a cache of limited size can stand in
    // for a table of them all, which for a soup would be many times the size of the cells.
    int recentBits_ = std::min<int>(19, 7 + std::bit_width(forest_.leafCount()));
    std::vector<Written> recent_{std::size_t{1} << recentBits_};
    Index lastIndex_ = 0;
    Coordinate leavesDone_ = 0;
};

}  // namespace

void writeMacrocell(Writing& out, const World& world) {
    out.print("[M2] (lifescope)\n#R {}\n#G {}\n", ruleText(world.rule, world.grid),
              world.generation.number.text());
    out.writeTaggedNotes(world.notes);
    MacrocellWriter(out, world.cells, world.rule).write();
}

}  // namespace lifescope
