#include "engines/hashlife/tree_painter.hpp"

#include "engines/tile_squares.hpp"

namespace lifescope {
namespace {

Combiner sorter(Forest& forest, const Rule& rule, int kind) {
    return {forest, [oddAreLive = rule.hasMarks(), kind](const StateWord& cells, const StateWord&) {
                return StateWord{{liveAndAccented(oddAreLive, cells.digits[0], cells.occupied(1)).at(kind)}};
            }};
}

}  // namespace

TreePainter::TreePainter(Forest& forest, LeafStepper& leaves, const Rule& rule)
    : forest_(forest),
      rule_(rule),
      ahead_(forest, leaves),
      live_(sorter(forest, rule, 0)),
      accented_(rule.states == 2 ? Combiner(forest, Combiner::Way::difference) : sorter(forest, rule, 1)),
      counter_(forest) {}

Bytes TreePainter::memory() const {
    return {ahead_.memory().count + live_.memory().count + accented_.memory().count +
            counter_.memory().count};
}

void TreePainter::reduce(const Root& whole, Rule::Parity parity, const BigPoint& origin,
                         const DensityPatch& patch, DensityImage& image) {
    image.clear(patch);
    // Blocks are so many levels above the squares. Counting from the origin's keeps the numbers small.
    constexpr int blockDepth = 8;
    constexpr Coordinate blockSide = 1 << blockDepth;
    const int level = patch.scale.level + blockDepth;
    const Root root = padded(forest_, whole, level + 1);
    const BigPoint firstBlock{origin.x >> blockDepth, origin.y >> blockDepth};
    DensityPatch near = patch;
    near.squares =
        patch.squares.moved(narrowed(BigPoint{modulo(origin.x, blockSide), modulo(origin.y, blockSide)}));
    const Rect blocks = near.squares.coarsened({blockSide, blockSide});

    // Each block, in the middle of a square twice its size.
    std::vector<Node> surroundings;
    for (Point block = blocks.corner(); block.y < blocks.bottom; ++block.y) {
        for (block.x = blocks.left; block.x < blocks.right; ++block.x) {
            const BigPoint place = firstBlock + block;
            const auto quarter = [&](Coordinate right, Coordinate down) {
                const auto part = [&](Coordinate x, Coordinate y) {
                    return nodeAt(forest_, root, level - 1, place + place + Point{right + x, down + y});
                };
                return forest_.join({part(0, 0), part(1, 0), part(0, 1), part(1, 1)});
            };
            surroundings.push_back(
                forest_.join({quarter(-1, -1), quarter(1, -1), quarter(-1, 1), quarter(1, 1)}));
        }
    }
    static_assert(generationsAhead == 2);
    if (rule_.states == 2) ahead_.begin(surroundings, level + 1, {1, parity});
    while (ahead_.busy()) ahead_.work();

    for (Coordinate index = 0; const Node around : surroundings) {
        const Node cells = forest_.join(middleOf(forest_, forest_.quartersOf(around)));
        const Kinds kinds = rule_.states == 2 ? Kinds{cells, cells, accented_(cells, ahead_.futureOf(around))}
                            : patch.scale.level == 0 ? Kinds{cells}
                                                     : Kinds{cells, live_(cells), accented_(cells)};
        draw(kinds, level, blocks.corner() + Point{index % blocks.width(), index / blocks.width()}, near,
             image);
        ++index;
    }
}

void TreePainter::draw(const Kinds& kinds, int level, Point place, const DensityPatch& patch,
                       DensityImage& image) {
    const int depth = level - patch.scale.level;
    if (kinds.cells == Node::empty && kinds.accented == Node::empty) return;
    if (Rect::at(place, {1, 1}).refined(Scale{depth}.square()).intersected(patch.squares).empty()) return;
    if (depth == 0) {
        image.row(patch, place.y - patch.squares.top)[place.x - patch.squares.left] = {
            counter_.density(kinds.live, level), counter_.density(kinds.accented, level)};
    } else if (level > tileLevel) {
        for (int quarter = 0; quarter < 4; ++quarter) {
            const auto of = [&](Node node) { return forest_.quartersOf(node)[quarter]; };
            draw({of(kinds.cells), of(kinds.live), of(kinds.accented)}, level - 1,
                 {2 * place.x + quarter % 2, 2 * place.y + quarter / 2}, patch, image);
        }
    } else if (rule_.states > 2 && patch.scale.level == 0) {
        std::array<Pattern::Tile, mostDigits> tiles;
        std::array<const RowBits*, mostDigits> digits{};
        for (int digit = 0; digit < rule_.digits(); ++digit)
            digits.at(digit) = (tiles.at(digit) = tileOf(forest_, kinds.cells, digit)).data();
        showStatesOfTile(digits, {place.y, place.x}, rule_, patch, image);
    } else {
        for (const auto& [node, channel] :
             {std::pair{kinds.live, &Densities::live}, {kinds.accented, &Densities::accent}})
            if (node != Node::empty)
                reduceTile(tileOf(forest_, node, 0).data(), {place.y, place.x}, channel, patch, image);
    }
}

}  // namespace lifescope
