#include "core/gliders.hpp"

#include <bitset>

#include "core/transform.hpp"

namespace lifescope {
namespace {

/// For each 3x3 square, read as nine bits, whether it is a glider: two shapes, turned and mirrored.
const std::bitset<512>& gliderSquares() {
    static const std::bitset<512> squares = [] {
        std::bitset<512> all;
        for (Pattern shape : {Pattern{{0, -1}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}},
                              Pattern{{-1, -1}, {1, -1}, {0, 0}, {1, 0}, {0, 1}}}) {
            for (int turn = 0; turn < 8; ++turn) {
                shape = transformed(shape, turn == 4 ? Symmetry::flipLeftRight : Symmetry::turnClockwise);
                unsigned square = 0;
                shape.forEachCell([&](Point cell) { square |= 1U << (3 * cell.y + cell.x + 4); });
                all.set(square);
            }
        }
        return all;
    }();
    return squares;
}

/// Whether it is in a 3x3 square that is a glider, with only dead cells around that.
bool isInGlider(const Pattern& cells, Point cell) {
    std::array<RowBits, 7> rows{};
    for (int row = 0; row < 7; ++row) cells.readRow(cell + Point{-3, row - 3}, {&rows.at(row), 1});
    for (int top = 0; top < 3; ++top) {
        for (int left = 0; left < 3; ++left) {
            const auto five = [&](int row) { return rows.at(top + row) >> left & 0b11111; };
            const RowBits ring = five(0) | five(4) | ((five(1) | five(2) | five(3)) & 0b10001);
            if (ring == 0 && gliderSquares()[five(1) >> 1 | five(2) << 2 | five(3) << 5]) return true;
        }
    }
    return false;
}

}  // namespace

Rect boundsWithoutGliders(const Pattern& cells) {
    Rect bounds;
    for (const auto& [index, tile] : cells.tiles()) {
        for (int row = 0; row < Pattern::tileSide && !bounds.contains(index.bounds()); ++row) {
            for (RowBits bits = tile[row]; bits != 0; bits &= bits - 1) {
                const Point cell = index.bounds().corner() + Point{std::countr_zero(bits), row};
                if (!bounds.contains(cell) && !isInGlider(cells, cell))
                    bounds = bounds.united(Rect::at(cell, {1, 1}));
            }
        }
    }
    return bounds.empty() ? cells.bounds() : bounds;
}

}  // namespace lifescope
