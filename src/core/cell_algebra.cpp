#include "core/cell_algebra.hpp"

#include "core/refusal.hpp"
#include "core/transform.hpp"

namespace lifescope {
namespace {

Cells combined(const Cells& first, const Cells& second, Combiner::Way way) {
    Forest forest(std::max(first.digits(), second.digits()));
    return {forest, Combiner(forest, way)(first.plantedIn(forest), second.plantedIn(forest))};
}

}  // namespace

Cells translated(const Cells& cells, const BigPoint& offset) {
    if (offset == BigPoint{} || cells.empty()) return cells;
    if (cells.tree() == nullptr && BigRect(Grid{}.bounds()).contains(cells.bounds().moved(offset)))
        return translated(*cells.expanded(), narrowed(offset));
    Forest forest(cells.digits());
    return {forest, moved(forest, cells.plantedIn(forest), offset)};
}

Cells centred(const Cells& cells) {
    return translated(cells, -cells.bounds().centre());
}

Cells without(const Cells& cells, const Cells& other) {
    if (cells.empty() || other.empty()) return cells;
    if (cells.tree() == nullptr && other.tree() == nullptr)
        return without(*cells.expanded(), *other.expanded());
    return combined(cells, other, Combiner::Way::firstOnly);
}

Cells united(const Cells& cells, const Cells& other) {
    if (cells.empty() || other.empty()) return cells.empty() ? other : cells;
    if (cells.tree() != nullptr || other.tree() != nullptr)
        return combined(cells, other, Combiner::Way::either);
    Pattern both = *cells.expanded();
    both.add(*other.expanded());
    return both;
}

Cells under(const Cells& cells, const Cells& stencil) {
    if (cells.empty()) return cells;
    if (cells.tree() == nullptr && stencil.tree() == nullptr)
        return under(*cells.expanded(), *stencil.expanded());
    return combined(cells, stencil, Combiner::Way::firstUnderSecond);
}

Cells converted(const Cells& cells, const Rule& from, const Rule& to) {
    const auto top = static_cast<State>(from.states - 1);
    if (cells.digits() == 1 || converted(top, from, to) == top) return cells;
    if (cells.tree() == nullptr) return converted(*cells.expanded(), from, to);
    Forest forest(cells.digits());
    Combiner converter(forest, [&](const StateWord& word, const StateWord&) {
        StateWord result{.count = word.count};
        word.forEachState([&](State state, RowBits places) {
            for (unsigned digits = converted(state, from, to); digits != 0; digits &= digits - 1)
                result.digits.at(std::countr_zero(digits)) |= places;
        });
        return result;
    });
    return {forest, converter(cells.plantedIn(forest), Root{})};
}

void requireTurnable(const Cells& cells, const BigSize& box) {
    if (!cells.expandsWithin(Bytes::mebibytes(1024)) ||
        !BigSize{coordinateLimit / 4, coordinateLimit / 4}.holds(box))
        throw Refusal("that is too large to be flipped or turned");
}

Cells blended(const Cells& covered, const Cells& stamp, Blend blend) {
    return blend == Blend::toggle && !covered.empty() ? without(stamp, under(stamp, covered)) : stamp;
}

Pattern shrunkToFit(const Cells& cells, Coordinate side) {
    const BigRect bounds = cells.bounds();
    int level = 0;
    const auto squares = [&] { return bounds.coarsened({BigInteger(1) << level, BigInteger(1) << level}); };
    while (!BigSize{side, side}.holds(squares().size())) ++level;
    const BigPoint corner = squares().corner();
    Pattern result;
    Pattern::Writer writer(result);
    if (const Tree* tree = cells.tree(); tree != nullptr && level >= tileLevel) {
        for (Coordinate y = 0; y < side; ++y)
            for (Coordinate x = 0; x < side; ++x)
                if (nodeAt(tree->forest(), tree->root(), level, corner + BigPoint{x, y}) != Node::empty)
                    writer.add({x, y}, 1);
        return result;
    }
    const auto near = translated(cells, -BigPoint{corner.x << level, corner.y << level}).expanded();
    if (level == 0) return *near;
    near->forEachRun([&](Point first, Coordinate length, State /*state*/) {
        for (Coordinate x = first.x >> level; x <= (first.x + length - 1) >> level; ++x)
            writer.add({x, first.y >> level}, 1);
    });
    return result;
}

}  // namespace lifescope
