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
    MacrocellWriter(Writing& out, const Pattern& cells, const Rule& rule)
        : out_(out), cells_(cells), digits_(rule.digits()) {}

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
            tiles.push_back({index.y, index.x});
            if (tile[0] != 0) tiles.push_back({index.y - 1, index.x});
        }
        std::ranges::sort(tiles);
        tiles.erase(std::unique(tiles.begin(), tiles.end()), tiles.end());
        tileCount_ = std::ssize(tiles);
        writeTiles(tiles, level, rootCorner(level));
    }

private:
    using Index = std::uint64_t;
    using TileIndex = Pattern::TileIndex;
    /// A leaf's cells and three zeros, a node's children, or at level 1 four states.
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
            for (int digit = 0; digit < digits_; ++digit)
                moved_.at(digit) = movedTile({tiles[0].y, tiles[0].x, digit});
            return writeCells(level, {});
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
        if (const auto below = tiles.find({index.y + 1, index.x, index.digit}); below != tiles.end())
            moved.back() = below->second[0];
        return moved;
    }

    /// Part of moved_. Golly has leaves only for two states.
    Index writeCells(int level, Point corner) {
        Content content{};
        if (level == 0) {
            for (int digit = 0; digit < digits_; ++digit)
                content[0] |= (moved_[digit][corner.y] >> corner.x & 1) << digit;
            return content[0];
        }
        if (level == leafLevel) {
            for (int digit = 0; digit < digits_; ++digit)
                for (int row = 0; row < leafSide; ++row)
                    content[0] |= (moved_[digit][corner.y + row] >> corner.x & 0xFF) << leafSide * row;
            if (digits_ == 1 || content[0] == 0) return writeOnce(level, content);
        }
        for (int child = 0; child < 4; ++child)
            content[child] = writeCells(level - 1, corner + childOffset(level, child));
        return writeOnce(level, content);
    }

    Index writeOnce(int level, const Content& content) {
        if (content == Content{}) return 0;
        std::uint64_t hash = 0;
        for (const std::uint64_t part : content) hash = mixed(hash, part);
        Written& slot = recent_[hash >> (64 - recentBits)];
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

    // The format allows a square to be written twice, so a cache of fixed size can stand in for a table of
    // them all, which for a soup would be many times the size of the cells.
    static constexpr int recentBits = 19;

    Writing& out_;
    const Pattern& cells_;
    int digits_;
    std::array<Pattern::Tile, mostDigits> moved_{};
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
    MacrocellWriter(out, *world.cells.expanded(), world.rule).write();
}

}  // namespace lifescope
