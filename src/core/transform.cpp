#include "core/transform.hpp"

#include <cstdlib>

#include <set>

namespace lifescope {

Pattern translated(const Pattern& pattern, Point offset) {
    Pattern result;
    Pattern::Writer writer(result);
    pattern.forEachWord(
        [&](Point first, RowBits bits, int digit) { writer.add(first + offset, bits, digit); });
    return result;
}

Pattern centred(const Pattern& pattern) {
    return translated(pattern, -pattern.bounds().centre());
}

Pattern::Tile cropped(Pattern::Tile tile, Pattern::TileIndex index, const Rect& region) {
    const Rect inside = region.moved(-index.bounds().corner());
    const RowBits columns = bitsBetween(inside.left, inside.right);
    for (int row = 0; row < Pattern::tileSide; ++row)
        tile[row] &= inside.top <= row && row < inside.bottom ? columns : 0;
    return tile;
}

Pattern cropped(const Pattern& pattern, const Rect& region) {
    Pattern result;
    for (const auto& [index, tile] : pattern.tiles()) result.add(index, cropped(tile, index, region));
    return result;
}

Pattern without(const Pattern& pattern, const Pattern& other) {
    Pattern result;
    for (auto [index, tile] : pattern.tiles()) {
        if (const auto taken = other.tiles().find(index); taken != other.tiles().end())
            for (int row = 0; row < Pattern::tileSide; ++row) tile[row] &= ~taken->second[row];
        result.add(index, tile);
    }
    return result;
}

Pattern under(const Pattern& pattern, const Pattern& stencil) {
    const Pattern occupied = restated(stencil, [](State) { return 1; });
    Pattern result;
    for (auto [index, tile] : pattern.tiles()) {
        const auto mask = occupied.tiles().find({index.y, index.x});
        if (mask == occupied.tiles().end()) continue;
        for (int row = 0; row < Pattern::tileSide; ++row) tile[row] &= mask->second[row];
        result.add(index, tile);
    }
    return result;
}

Pattern restated(const Pattern& pattern, const std::function<State(State)>& stateFor) {
    if (pattern.digits() <= 1 && stateFor(1) == 1) return pattern;
    std::array<State, Rule::mostStates> states{};
    for (int state = 1; state < Rule::mostStates; ++state) states.at(state) = stateFor(state);
    Pattern result;
    Pattern::Writer writer(result);
    pattern.forEachStateWord([&](Point first, const StateWord& word) {
        word.forEachState(
            [&](State state, RowBits cells) { writer.addInState(first, cells, states[state]); });
    });
    return result;
}

State converted(State state, const Rule& from, const Rule& to) {
    if (from.hasMarks() == to.hasMarks() && state < to.states) return state;
    return from.isLive(state) ? 1 : 0;
}

Pattern converted(const Pattern& pattern, const Rule& from, const Rule& to) {
    return restated(pattern, [&](State state) { return converted(state, from, to); });
}

Pattern fitted(const Pattern& pattern, const Grid& grid) {
    if (!grid.wraps()) return cropped(pattern, grid.bounds());
    Pattern result;
    Pattern::Writer writer(result);
    pattern.forEachWord([&](Point first, RowBits bits, int digit) {
        while (bits != 0) {
            first = grid.wrapped(first);
            const Coordinate room = grid.bounds().right - first.x;
            if (room <= 0) break;
            writer.add(first, bits & lowBits(room), digit);
            bits = room < cellsPerWord ? bits >> room : 0;
            first.x += room;
        }
    });
    return grid.finite() ? result : cropped(result, grid.bounds());
}

Pattern clearOfSeams(const Pattern& pattern, const Grid& grid) {
    if (!grid.wraps() || pattern.empty()) return pattern;
    const auto roll = [&](Coordinate Point::*axis, Coordinate side) -> Coordinate {
        std::set<Coordinate> taken;
        pattern.forEachCell([&](Point cell) { taken.insert(cell.*axis); });
        Coordinate widest = *taken.begin() + side - *taken.rbegin();
        Coordinate shift = 0;
        for (Coordinate last = *taken.begin(); const Coordinate place : taken) {
            const Coordinate gap = place - std::exchange(last, place);
            if (side == 0 || gap <= widest) continue;
            widest = gap;
            shift = grid.anchor().*axis - place;
        }
        return shift;
    };
    return fitted(translated(pattern, {roll(&Point::x, grid.size.width), roll(&Point::y, grid.size.height)}),
                  grid);
}

Orientation Orientation::of(Symmetry symmetry, Neighbourhood shape) {
    constexpr auto ofSquares = std::to_array<Orientation>(
        {{{-1, 0}, {0, 1}}, {{1, 0}, {0, -1}}, {{0, 1}, {-1, 0}}, {{0, -1}, {1, 0}}});
    constexpr auto ofHexagons = std::to_array<Orientation>(
        {{{-1, 0}, {1, 1}}, {{1, 0}, {-1, -1}}, {{1, 1}, {-1, 0}}, {{0, -1}, {1, 1}}});
    return (shape == Neighbourhood::hexagonal ? ofHexagons : ofSquares)
        .at(static_cast<std::size_t>(symmetry));
}

Rect Orientation::operator()(const Rect& cells) const {
    Rect box;
    for (const Coordinate y : {cells.top, cells.bottom - 1})
        for (const Coordinate x : {cells.left, cells.right - 1})
            box = box.united(Rect::at((*this)(Point{x, y}), {1, 1}));
    return box;
}

Pattern transformed(const Pattern& pattern, Symmetry symmetry, Neighbourhood shape) {
    const Orientation orientation = Orientation::of(symmetry, shape);
    Pattern result;
    Pattern::Writer writer(result);
    // Tile by tile, so that the writer stays among the same few tiles.
    for (const auto& [index, tile] : pattern.tiles()) {
        for (int row = 0; row < Pattern::tileSide; ++row) {
            for (RowBits bits = tile[row]; bits != 0; bits &= bits - 1)
                writer.add(orientation(index.bounds().corner() + Point{std::countr_zero(bits), row}), 1,
                           index.digit);
        }
    }
    return result;
}

Pattern line(Point from, Point to) {
    const Point span = to - from;
    const Coordinate steps = std::max({std::abs(span.x), std::abs(span.y), Coordinate{1}});
    const auto nearest = [&](Coordinate length, Coordinate step) {
        return divideDown(2 * length * step + steps, 2 * steps);
    };
    Pattern result;
    Pattern::Writer writer(result);
    for (Coordinate step = 0; step <= steps; ++step)
        writer.add(from + Point{nearest(span.x, step), nearest(span.y, step)}, 1);
    return result;
}

}  // namespace lifescope
