#include "core/rule.hpp"

#include <array>

#include "core/arrangement.hpp"
#include "core/refusal.hpp"

namespace lifescope {
namespace {

Rule::Table tableOf(std::string_view birth, std::string_view survival) {
    Rule::Table table;
    for (Square square = 0; square < squareCount; ++square) {
        const auto count = static_cast<char>('0' + std::popcount(square & ~centreCell));
        table[square] = ((square & centreCell) != 0 ? survival : birth).find(count) != std::string_view::npos;
    }
    return table;
}

constexpr StateSet setOf(auto... states) {
    return ((StateSet{1} << states) | ...);
}

/// What is born of these live neighbours, under a rule with marks.
State heirTo(StateSet parents) {
    const StateSet high = parents & ~(setOf(13) - 1);
    const StateSet passedOn = parents & ~(setOf(9) - 1);
    const StateSet others = parents & ~passedOn;
    if (std::has_single_bit(passedOn) && (others == 0 || others == setOf(high != 0 ? 3 : 7)))
        return std::countr_zero(passedOn);
    return parents != 0 && (parents & ~high & ~setOf(7)) == 0 ? 13 : 1;
}

State nextMarked(State own, bool lives, StateSet around) {
    const StateSet parents = around & 0xAAAAAAAA;
    const bool walled = (around & setOf(Rule::boundary)) != 0;
    if (walled && (own == 7 || own == 8 || own > 12)) return 0;
    if (own % 2 == 1) {
        if (lives && !walled) return own;
        return own == 5 ? 4 : own > 12 ? 0 : own + 1;
    }
    if (lives) return own == 4 ? 3 : own == 6 ? 6 : own == 8 ? 7 : heirTo(parents);

    const auto beside = [&](StateSet causes, State then) { return (around & causes) != 0 ? then : own; };
    switch (own) {
        case 14: return 0;
        case 16: return beside(parents | setOf(14), 14);
        case 18: return beside(setOf(22), 22);
        case 20: return beside(setOf(18), 18);
        case 22: return beside(setOf(20), 20);
        case 24: return beside(parents | setOf(14, 18), 18);
        default: return own;
    }
}

/// The whole table, with only the squares that the neighbourhood can tell apart.
std::string mapText(const Rule& rule) {
    std::vector<bool> bits;
    for (Square square = 0; square < squareCount; ++square)
        if ((square & ~rule.neighbours() & ~centreCell) == 0) bits.push_back(rule.table[square]);
    std::string text = "MAP";
    for (std::size_t first = 0; first < bits.size(); first += 6) {
        unsigned digit = 0;
        for (std::size_t bit = first; bit < first + 6; ++bit)
            digit = 2 * digit + (bit < bits.size() && bits[bit] ? 1 : 0);
        text += base64Digits[digit];
    }
    return text;
}

}  // namespace

Square mirrored(Square square, Mirror mirror) {
    Square result = 0;
    for (int y = -1; y <= 1; ++y) {
        for (int x = -1; x <= 1; ++x) {
            const Square image = mirror == Mirror::leftRight ? cellOfSquare(-x, y)
                                 : mirror == Mirror::upDown  ? cellOfSquare(x, -y)
                                                             : cellOfSquare(y, x);
            if ((square & cellOfSquare(x, y)) != 0) result |= image;
        }
    }
    return result;
}

const Rule::Table& Rule::conwayTable() {
    static const Table table = tableOf("3", "23");
    return table;
}

Rule Rule::of(std::string_view birth, std::string_view survival) {
    return {tableOf(birth, survival)};
}

State Rule::next(State own, bool lives, StateSet around) const {
    if (hasMarks()) return nextMarked(own, lives, around);
    if (own <= 1 && lives) return 1;
    return own == 0 ? 0 : (own + 1) % states;
}

Rule Rule::seenIn(Mirror mirror) const {
    Rule image = *this;
    image.shape = Neighbourhood{mirrored(neighbours(), mirror)};
    for (Square square = 0; square < squareCount; ++square)
        image.table[mirrored(square, mirror)] = table[square];
    return image;
}

bool Rule::isTotalistic() const {
    std::array<std::optional<bool>, 18> verdicts;
    for (Square square = 0; square < squareCount; ++square) {
        auto& known =
            verdicts.at(2 * std::popcount(square & neighbours()) + (square & centreCell) / centreCell);
        if (known.value_or(table[square]) != table[square]) return false;
        known = table[square];
    }
    return true;
}

Rule Rule::againstBackground(Parity parity) const {
    if (!fillsTheVoid()) return *this;
    const bool liveBefore = !flashes() || parity == Parity::odd;
    const bool liveAfter = !flashes() || parity == Parity::even;
    Rule held = *this;
    for (Square square = 0; square < squareCount; ++square)
        held.table[square] = table[liveBefore ? squareCount - 1 - square : square] != liveAfter;
    return held;
}

void requireState(std::uint64_t state, const Rule& rule) {
    if (state >= static_cast<std::uint64_t>(rule.states))
        throw Refusal("a cell is in state {}, but {} has only 0 {} {}", state, rule.text(),
                      rule.states == 2 ? "and" : "to", rule.states - 1);
}

std::string Rule::text() const {
    const auto birth = conditionsText(*this, 0);
    const auto survival = conditionsText(*this, centreCell);
    const std::string_view letter = shape == Neighbourhood::hexagonal    ? "H"
                                    : shape == Neighbourhood::vonNeumann ? "V"
                                                                         : "";
    if (family == Family::generations)
        return birth && survival ? fmt::format("{}/{}/{}{}", *survival, *birth, states, letter)
                                 : fmt::format("{}/{}", mapText(*this), states);
    const std::string plain = hasMarks() && table == conwayTable() ? "Life"
                              : birth && survival ? fmt::format("B{}/S{}{}", *birth, *survival, letter)
                                                  : mapText(*this);
    return plain + (family == Family::history ? "History" : family == Family::super ? "Super" : "");
}

}  // namespace lifescope
