#include <array>
#include <vector>

#include "core/density.hpp"
#include "formats/macrocell.hpp"
#include "formats/rule_text.hpp"
#include "formats/writing.hpp"

namespace lifescope {
namespace {

using namespace macrocell;

class MacrocellWriter {
public:
    MacrocellWriter(Writing& out, const Pattern& cells) : out_(out), cells_(cells) {}

    /// Places are counted from the root's centre. The cells are moved there a tile at a time, so that they
    /// are never held twice.
    void write() {
        if (cells_.empty()) return;
        const Rect bounds = cells_.bounds().moved(-rootCentre);
        const Coordinate reach = std::max({-bounds.left, -bounds.top, bounds.right, bounds.bottom});
        int level = tileLevel + 1;
        while (-rootCorner(level).x < reach) ++level;
        static_assert(rootCentre == Point{0, 1}, "a tile's top row moves into the tile above");
        std::vector<TileIndex> tiles;
        for (const auto& [index, tile] : cells_.tiles()) {
            tiles.push_back(index);
            const TileIndex above{index.y - 1, index.x};
            if (tile[0] != 0 && !cells_.tiles().contains(above)) tiles.push_back(above);
        }
        tileCount_ = std::ssize(tiles);
        writeTiles(tiles, level, rootCorner(level));
    }

private:
    using Index = std::uint64_t;
    using TileIndex = Pattern::TileIndex;
    /// A leaf's cells and three zeros, or a node's children.
    using Content = std::array<std::uint64_t, 4>;

    struct Written {
        int level = 0;
        Content content{};
        Index index = 0;
    };

    Index writeTiles(std::span<TileIndex> tiles, int level, Point corner) {
        if (tiles.empty()) return 0;
        if (level == tileLevel) {
            out_.reached(++tilesDone_, tileCount_);
            return writeCells(movedTile(tiles.front()), level, {});
        }
        Content children{};
        for (int child = 0; child < 4; ++child) {
            const Rect square = Rect::at(corner + childOffset(level, child), Scale{level - 1}.square());
            const auto others = std::partition(tiles.begin(), tiles.end(), [&](TileIndex tile) {
                return square.contains(tile.bounds().corner());
            });
            children[child] = writeTiles({tiles.begin(), others}, level - 1, square.corner());
            tiles = {others, tiles.end()};
        }
        return writeOnce(level, children);
    }

    [[nodiscard]] Pattern::Tile movedTile(TileIndex index) const {
        const Pattern::Tiles& tiles = cells_.tiles();
        Pattern::Tile moved{};
        if (const auto own = tiles.find(index); own != tiles.end())
            std::copy(own->second.begin() + 1, own->second.end(), moved.begin());
        if (const auto below = tiles.find({index.y + 1, index.x}); below != tiles.end())
            moved.back() = below->second[0];
        return moved;
    }

    Index writeCells(const Pattern::Tile& tile, int level, Point corner) {
        Content content{};
        if (level == leafLevel)
            for (int row = 0; row < leafSide; ++row)
                content[0] |= (tile[corner.y + row] >> corner.x & 0xFF) << leafSide * row;
        else
            for (int child = 0; child < 4; ++child)
                content[child] = writeCells(tile, level - 1, corner + childOffset(level, child));
        return writeOnce(level, content);
    }

    Index writeOnce(int level, const Content& content) {
        if (content == Content{}) return 0;
        std::uint64_t hash = 0;
        for (const std::uint64_t part : content) hash = mixed(hash, part);
        Written& slot = recent_[hash >> (64 - recentBits)];
        if (slot.level == level && slot.content == content) return slot.index;
        if (level == leafLevel)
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

    // The format allows a square to be written twice, so a cache of fixed size can stand in for a table of
    // them all, which for a soup would be many times the size of the cells.
    static constexpr int recentBits = 19;

    Writing& out_;
    const Pattern& cells_;
    std::vector<Written> recent_{std::size_t{1} << recentBits};
    Index lastIndex_ = 0;
    Coordinate tilesDone_ = 0;
    Coordinate tileCount_ = 0;
};

}  // namespace

void writeMacrocell(Writing& out, const World& world) {
    out.print("[M2] (lifescope)\n#R {}\n#G {}\n", ruleText(world.rule, world.grid),
              world.generation.number.text());
    out.writeTaggedNotes(world.notes);
    MacrocellWriter(out, *world.cells.expanded()).write();
}

}  // namespace lifescope
