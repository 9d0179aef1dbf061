#include <array>
#include <deque>
#include <memory_resource>
#include <unordered_map>

#include "core/text.hpp"
#include "formats/macrocell.hpp"
#include "formats/reading.hpp"

namespace lifescope {
namespace {

using namespace macrocell;

class MacrocellReader {
public:
    explicit MacrocellReader(Reading& reading) : reading_(reading) {}

    void read() {
        while (auto line = reading_.source().nextLine()) {
            if (line->empty() || line->starts_with("[M2]")) continue;
            if (consume(*line, "#R"))
                reading_.setRule(*line);
            else if (consume(*line, "#G"))
                reading_.setGeneration(*line);
            else if (line->starts_with("#FRAME"))
                throw Refusal("timelines are not supported; Golly can save one frame");
            else if (line->starts_with('#'))
                reading_.addTaggedNote(*line);
            else if (isDigit(line->front()))
                readNode(*line);
            else
                readLeaf(*line);
        }
        const Index root = nodes_.size() - 1;
        if (root == 0) return;
        // A few lines can describe more cells than any memory holds, so count before expanding.
        tiles_ = tilesUnder(root);
        reading_.requireRoomFor({tiles_ * digits_ * Pattern::bytesPerTile.count});
        expand(root, rootCentre + rootCorner(levels_[root]));
    }

private:
    using Index = std::uint32_t;
    /// Four children; or at level 1, four states. A leaf has 8x8 cells instead: the upper rows in [0], and
    /// the lower in [1].
    using Node = std::array<Index, 4>;
    static constexpr Index leafMark = ~Index{0};

    static std::uint64_t cellsOf(const Node& leaf) { return leaf[0] | std::uint64_t{leaf[1]} << 32; }
    static Node leafOf(std::uint64_t cells) {
        return cells == 0 ? Node{}
                          : Node{static_cast<Index>(cells), static_cast<Index>(cells >> 32), leafMark};
    }

    void add(int level, const Node& node) {
        reading_.requireRoomFor({nodes_.size() * sizeof(Node)});
        reading_.source().credit();
        nodes_.push_back(node);
        levels_.push_back(level);
    }

    void readLeaf(std::string_view line) {
        std::uint64_t cells = 0;
        Point cell;
        for (const char letter : line) {
            if (letter == '$') {
                cell = {0, cell.y + 1};
                continue;
            }
            if ((letter != '.' && letter != '*') || cell.x >= leafSide || cell.y >= leafSide)
                throw Refusal("{} is not an 8x8 leaf node", excerpt(line));
            cells |= std::uint64_t{letter == '*' ? 1U : 0U} << (leafSide * cell.y + cell.x++);
        }
        add(leafLevel, leafOf(cells));
    }

    void readNode(std::string_view line) {
        std::string_view rest = line;
        const auto number = [&] {
            const auto value = parseNumber<Index>(takeUntil(rest = trimmed(rest), " \t"));
            if (!value) throw Refusal("{} is not a node: a level and four children", excerpt(line));
            return *value;
        };
        const Index level = number();
        if (level < 1 || level > highestLevel)
            throw Refusal("a node of level {} is past the limit of {}", level, highestLevel);
        Node node{number(), number(), number(), number()};
        if (!rest.empty()) throw Refusal("{} has more than a node's four children", excerpt(line));

        for (Index& child : node) {
            if (level == 1) {
                digits_ = std::max<int>(digits_, std::bit_width(reading_.checkedState(child)));
                continue;
            }
            checkChild(child, static_cast<int>(level));
            // An empty square that is spelt out would otherwise be walked once for every way to reach it.
            if (nodes_[child] == Node{}) child = 0;
        }
        add(static_cast<int>(level), node);
    }

    void checkChild(Index child, int level) const {
        if (child >= nodes_.size()) throw Refusal("node {} is used before it is defined", child);
        if (child != 0 && levels_[child] != level - 1)
            throw Refusal("a node of level {} has a child of level {}", level, levels_[child]);
    }

    /// Saturates far above any memory.
    std::uint64_t tilesUnder(Index index) {
        if (index == 0 || levels_[index] <= tileLevel) return index == 0 ? 0 : 1;
        if (const auto known = tileCounts_.find(index); known != tileCounts_.end()) return known->second;
        std::uint64_t tiles = 0;
        for (const Index child : nodes_[index]) tiles += tilesUnder(child);
        return tileCounts_[index] = std::min(tiles, std::uint64_t{1} << 40);
    }

    void expand(Index index, Point corner) {
        if (levels_[index] == tileLevel)
            reading_.progress().report(static_cast<double>(tilesDone_++) / static_cast<double>(tiles_));
        if (levels_[index] > leafLevel) {
            for (int child = 0; child < 4; ++child)
                if (nodes_[index][child] != 0)
                    expand(nodes_[index][child], corner + childOffset(levels_[index], child));
            return;
        }
        const StateWord square = squareOf(index);
        for (int digit = 0; digit < digits_; ++digit) {
            Point first = corner;
            for (RowBits cells = square.digits.at(digit); cells != 0; cells >>= leafSide, ++first.y)
                reading_.addCells(first, cells & 0xFF, digit);
        }
    }

    /// The cells of a node no larger than a leaf, with a byte for each row.
    [[nodiscard]] StateWord squareOf(Index index) const {
        const Node& node = nodes_[index];
        if (node[2] == leafMark) return {{cellsOf(node)}};
        StateWord square;
        for (int child = 0; child < 4; ++child) {
            if (node[child] == 0) continue;
            const Point offset = childOffset(levels_[index], child);
            const StateWord part = levels_[index] > 1 ? squareOf(node[child]) : StateWord{};
            for (int digit = 0; digit < digits_; ++digit)
                square.digits.at(digit) |=
                    (levels_[index] > 1 ? part.digits.at(digit) : node[child] >> digit & 1)
                    << (leafSide * offset.y + offset.x);
        }
        return square;
    }

    Reading& reading_;
    // A soup has millions of nodes. A deque grows without holding them twice, and the arena's large blocks go
    // back to the system afterwards, where the deque's own small ones would not.
    std::pmr::monotonic_buffer_resource arena_;
    std::pmr::deque<Node> nodes_{{Node{}}, &arena_};
    std::deque<std::uint8_t> levels_{0};
    std::unordered_map<Index, std::uint64_t> tileCounts_;
    int digits_ = 1;
    std::uint64_t tiles_ = 0;
    std::uint64_t tilesDone_ = 0;
};

}  // namespace

void readMacrocell(Reading& reading) {
    MacrocellReader(reading).read();
}

}  // namespace lifescope
