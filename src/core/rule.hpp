#pragma once

#include <bit>
#include <bitset>
#include <cstdint>
#include <string>
#include <string_view>

namespace lifescope {

/// What a cell is. Under any rule, 0 is empty and 1 is alive.
using State = std::uint8_t;
/// The states below 32 that a cell's neighbours are in, as bits.
using StateSet = std::uint32_t;

/// Which cells of a 3x3 square are alive. Its nine bits are in reading order, the highest first.
using Square = unsigned;
constexpr Square squareCount = 512;

/// The bit of the cell so far from the centre.
constexpr Square cellOfSquare(int right, int down) {
    return 1U << (4 - 3 * down - right);
}
constexpr Square centreCell = cellOfSquare(0, 0);

/// The ways of turning a square over. Between them they make all eight of its orientations.
enum class Mirror { leftRight, upDown, diagonal };
Square mirrored(Square square, Mirror mirror);

/// The cells that count as neighbours.
enum class Neighbourhood : Square {
    moore = 0b111'101'111,
    hexagonal = 0b110'101'011,
    vonNeumann = 0b010'101'010,
};

/// What the states above 1 mean.
enum class Family {
    twoStates,
    /// A cell that does not survive goes through each of them, and only then is empty.
    generations,
    /// Marks. The odd ones are alive.
    history,
    super,
};

/// Any rule on a 3x3 square. The default is Conway's.
struct Rule {
    using Table = std::bitset<squareCount>;
    static constexpr int mostStates = 256;
    /// The wall of History and Super, beside which nothing survives.
    static constexpr State boundary = 6;

    /// For each square, whether its centre is born or survives.
    Table table = conwayTable();
    Neighbourhood shape = Neighbourhood::moore;
    Family family = Family::twoStates;
    int states = 2;

    /// A Life-like rule, from the digits after B and S.
    static Rule of(std::string_view birth, std::string_view survival);

    bool operator==(const Rule&) const = default;
    [[nodiscard]] bool isConway() const { return *this == Rule{}; }
    [[nodiscard]] Square neighbours() const { return static_cast<Square>(shape); }
    [[nodiscard]] bool hasMarks() const { return family == Family::history || family == Family::super; }
    [[nodiscard]] bool isLive(State state) const { return hasMarks() ? state % 2 == 1 : state == 1; }
    /// The binary digits of a state, each of which an engine holds as a grid of bits.
    [[nodiscard]] int digits() const { return std::bit_width(static_cast<unsigned>(states - 1)); }

    /// The one statement of what the states do. `lives` is the table's verdict.
    [[nodiscard]] State next(State own, bool lives, StateSet around) const;

    /// The rule that does in a mirror what this one does.
    [[nodiscard]] Rule seenIn(Mirror mirror) const;
    [[nodiscard]] bool isBlindTo(Mirror mirror) const { return seenIn(mirror) == *this; }

    /// Whether only the number of live neighbours matters, and not where they are.
    [[nodiscard]] bool isTotalistic() const;

    /// B0: empty space comes alive.
    [[nodiscard]] bool fillsTheVoid() const { return table[0]; }
    /// B0 without S8: it dies again, and so on for ever.
    [[nodiscard]] bool flashes() const { return fillsTheVoid() && !table[squareCount - 1]; }
    enum class Parity { even, odd };
    /// Where space has no end, the cells that are held are those that differ from the background. This is
    /// the rule that they follow, from a generation of that parity.
    [[nodiscard]] Rule againstBackground(Parity parity) const;

    /// Golly's canonical form, as in "B3/S2-i34q", "345/2/4" or "LifeHistory".
    [[nodiscard]] std::string text() const;

private:
    static const Table& conwayTable();
};

/// Refuses a state that the rule does not have.
void requireState(std::uint64_t state, const Rule& rule);

/// The digits of a MAP rule.
constexpr std::string_view base64Digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

constexpr Rule::Parity after(Rule::Parity parity, int generations) {
    return static_cast<Rule::Parity>((static_cast<int>(parity) + generations) % 2);
}

}  // namespace lifescope
