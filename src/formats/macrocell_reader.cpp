#include <array>

#include "core/text.hpp"
#include "formats/macrocell.hpp"
#include "formats/reading.hpp"

namespace lifescope {
namespace {

using namespace macrocell;

class MacrocellReader {
public:
    explicit MacrocellReader(Reading& reading) : reading_(reading) { nodes_.growTo(1); }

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
        if (nodes_.size() > 1) plant();
    }

private:
    using Index = std::uint32_t;
    /// Four children; or at level 1, four states. A leaf has 8x8 cells instead: the upper rows in [0], and
    /// the lower in [1].
    using Line = std::array<Index, 4>;
    static constexpr Index leafMark = ~Index{0};

    static std::uint64_t cellsOf(const Line& leaf) { return leaf[0] | std::uint64_t{leaf[1]} << 32; }
    static Line leafOf(std::uint64_t cells) {
        return cells == 0 ? Line{}
                          : Line{static_cast<Index>(cells), static_cast<Index>(cells >> 32), leafMark};
    }

    void add(int level, const Line& node) {
        reading_.requireRoomFor({nodes_.size() * sizeof(Line)});
        reading_.source().credit();
        nodes_.makeRoomFor(1);
        nodes_.append(&node, 1);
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
        if (level < 1 || level > Forest::highestLevel - 2)
            throw Refusal("a node of level {} is past the limit of {}", level, Forest::highestLevel - 2);
        Line node{number(), number(), number(), number()};
        if (!rest.empty()) throw Refusal("{} has more than a node's four children", excerpt(line));

        for (Index& child : node) {
            if (level == 1) {
                digits_ = std::max<int>(digits_, std::bit_width(reading_.checkedState(child)));
                continue;
            }
            checkChild(child, static_cast<int>(level));
        }
        add(static_cast<int>(level), node);
    }

    void checkChild(Index child, int level) const {
        if (child >= nodes_.size()) throw Refusal("node {} is used before it is defined", child);
        if (child != 0 && levels_[child] != level - 1)
            throw Refusal("a node of level {} has a child of level {}", level, levels_[child]);
    }

    void plant() {
        // A small root becomes the north-west corner of a larger one.
        const int given = levels_.back();
        while (levels_.back() < Root::lowestLevel)
            add(levels_.back() + 1, {static_cast<Index>(nodes_.size() - 1)});
        const int level = levels_.back();
        const BigInteger inset = (BigInteger(1) << (level - 1)) - (BigInteger(1) << (given - 1));

        // Children come before their parents, so there is no need for recursion.
        Forest forest(digits_);
        std::vector<Node> planted(nodes_.size());
        for (Index index = 1; index < nodes_.size(); ++index) {
            if (index % 4096 == 0) {
                reading_.requireRoomFor(forest.memory());
                reading_.progress().report(static_cast<double>(index) / static_cast<double>(nodes_.size()));
            }
            if (levels_[index] == Forest::leafLevel) {
                Forest::Leaf rows{};
                fill(rows, index, {});
                planted[index] = forest.leafOf(rows.data());
            } else if (levels_[index] > Forest::leafLevel) {
                const auto [a, b, c, d] = nodes_[index];
                planted[index] = forest.join({planted[a], planted[b], planted[c], planted[d]});
            }
        }
        const Root root{planted.back(), level};
        planted = std::vector<Node>();
        nodes_.shrinkTo(1);
        reading_.file().cells = {forest, moved(forest, root, BigPoint{inset, inset} + rootCentre)};
    }

    void fill(Forest::Leaf& rows, Index index, Point corner) const {
        if (index == 0) return;
        if (levels_[index] > leafLevel) {
            for (int child = 0; child < 4; ++child)
                fill(rows, nodes_[index][child], corner + childOffset(levels_[index], child));
            return;
        }
        const StateWord square = squareOf(index);
        for (int digit = 0; digit < digits_; ++digit)
            for (int row = 0; row < leafSide; ++row)
                rows[digit * Forest::leafSide + corner.y + row] |=
                    (square.digits[digit] >> leafSide * row & 0xFF) << corner.x;
    }

    /// The cells of a node no larger than a leaf, with a byte for each row.
    [[nodiscard]] StateWord squareOf(Index index) const {
        const Line& node = nodes_[index];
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
    // A soup has millions.
    Buffer<Line> nodes_;
    std::vector<std::uint16_t> levels_{0};
    int digits_ = 1;
};

}  // namespace

void readMacrocell(Reading& reading) {
    MacrocellReader(reading).read();
}

}  // namespace lifescope
