#pragma once

#include <array>
#include <optional>
#include <vector>

#include "core/pattern.hpp"

namespace lifescope::sparse {

constexpr int side = Pattern::tileSide;
/// The most words in a vector. Vector loops may run over the end of their rows by less than this.
constexpr int overrun = 8;

/// Which of a tile's two generations: that of the even generations or of the odd.
using Phase = Rule::Parity;

/// Both phases of one digit of a tile, a word a row in reading order.
struct Cells {
    bool operator==(const Cells&) const = default;
    [[nodiscard]] RowBits* rows(Phase phase) { return &words[side * static_cast<std::size_t>(phase)]; }
    [[nodiscard]] const RowBits* rows(Phase phase) const {
        return &words[side * static_cast<std::size_t>(phase)];
    }

    std::array<RowBits, 2 * side + overrun> words{};
};

/// 64x64 cells, counted from the grid's anchor.
///
/// It holds the present generation and the one before. Where a generation equals the last but one, nothing
/// can differ from the last but one until a change elsewhere has had time to arrive, at a cell a generation.
/// There the two phases simply take turns at being the present, so still lifes and period-2 ash cost nothing.
struct Tile : Cells {
    /// Never null: where there is no tile, an empty one stands in. (0, 0) is this tile.
    [[nodiscard]] Tile*& neighbour(int right, int down) { return neighbours[3 * down + right + 4]; }
    [[nodiscard]] const Tile* neighbour(int right, int down) const {
        return neighbours[3 * down + right + 4];
    }

    [[nodiscard]] Cells& digit(int place) { return place == 0 ? *this : otherDigits[place - 1]; }
    [[nodiscard]] const Cells& digit(int place) const { return place == 0 ? *this : otherDigits[place - 1]; }
    [[nodiscard]] int digits() const { return 1 + static_cast<int>(otherDigits.size()); }
    [[nodiscard]] StateWord stateWord(Phase phase, int row) const {
        StateWord word;
        for (int place = 0; place < digits(); ++place) word.set(place, digit(place).rows(phase)[row]);
        return word;
    }
    /// The cells that have any digit from this one on.
    [[nodiscard]] Pattern::Tile occupied(Phase phase, int firstDigit = 0) const {
        Pattern::Tile cells{};
        for (int place = firstDigit; place < digits(); ++place)
            for (int row = 0; row < side; ++row) cells[row] |= digit(place).rows(phase)[row];
        return cells;
    }

    std::vector<Cells> otherDigits;
    std::array<Tile*, 9> neighbours{};
    Pattern::TileIndex index;
    /// What the coming pass must step: these columns, of these rows of the left half and of the right.
    RowBits wokenColumns = 0;
    std::array<RowBits, 2> wokenRows{};
    /// Its place in the list of what has been edited since the last pass.
    std::optional<std::uint32_t> edit;
    /// Of each phase, once counted.
    std::array<std::optional<std::uint16_t>, 2> populations;
};

/// Says that in a tile, only cells in these rows and columns differ from two generations ago.
struct Change {
    Tile* tile;
    RowBits rows;
    RowBits columns;
};

}  // namespace lifescope::sparse
