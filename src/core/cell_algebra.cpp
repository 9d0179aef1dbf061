#include "core/cell_algebra.hpp"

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

Cells under(const Cells& cells, const Cells& stencil) {
    if (cells.tree() == nullptr && stencil.tree() == nullptr)
        return under(*cells.expanded(), *stencil.expanded());
    return combined(cells, stencil, Combiner::Way::firstUnderSecond);
}

Cells converted(const Cells& cells, const Rule& from, const Rule& to) {
    if (cells.digits() == 1) return cells;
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

}  // namespace lifescope
