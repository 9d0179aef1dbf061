#include "support/testing.hpp"

#include "core/arrangement.hpp"

namespace lifescope {

std::ostream& operator<<(std::ostream& out, const Point& point) {
    return out << '(' << point.x << ", " << point.y << ')';
}

std::ostream& operator<<(std::ostream& out, const Rect& rect) {
    return out << rect.width() << 'x' << rect.height() << " at " << rect.corner();
}

std::ostream& operator<<(std::ostream& out, const Pattern& pattern) {
    return out << pattern.population() << " cells in " << pattern.bounds();
}

std::ostream& operator<<(std::ostream& out, const Generations& generations) {
    return out << generations.count;
}

std::ostream& operator<<(std::ostream& out, const BigInteger& number) {
    return out << number.text();
}

std::ostream& operator<<(std::ostream& out, const Cells& cells) {
    if (cells.tree() != nullptr) return out << "a tree of " << cells.population();
    return out << *cells.expanded();
}

namespace testing {

Pattern cellsOf(std::string_view text) {
    return *readPatternText(text, "test").cells.expanded();
}

std::string refusalOf(const std::function<void()>& work) {
    try {
        work();
    } catch (const Refusal& refusal) {
        return refusal.what();
    }
    return "no refusal";
}

Rule Dice::rule() {
    std::array<std::string, 2> counts;
    for (char count = '0'; count <= '8'; ++count)
        for (std::string& digits : counts)
            if (oneIn(2)) digits += count;
    return Rule::of(counts[0], counts[1]);
}

Rule Dice::lopsidedRule(Neighbourhood shape) {
    Rule rule{{}, shape};
    for (Square square = 1; square < squareCount; ++square) {
        const Square seen = square & (rule.neighbours() | centreCell);
        rule.table[square] = seen == square ? oneIn(2) : rule.table[seen];
    }
    return rule;
}

Rule Dice::anyRule() {
    Rule any = oneIn(2) ? rule() : lopsidedRule(oneIn(2) ? Neighbourhood::moore : Neighbourhood::vonNeumann);
    if (oneIn(5)) any = ruleOf(fmt::format("B2{}/S{}4H", between(3, 6), between(0, 3)));
    for (int changes = 0; changes < 5 && oneIn(2); ++changes) any = mutated(any, seed());
    if (any.fillsTheVoid() || oneIn(2)) return any;
    if (oneIn(2))
        return {any.table, any.shape, Family::generations, static_cast<int>(between(3, oneIn(2) ? 9 : 256))};
    return oneIn(2) ? Rule{any.table, any.shape, Family::history, 7}
                    : Rule{any.table, any.shape, Family::super, 26};
}

Pattern Dice::cellsIn(const Rect& rect, const Rule& rule) {
    Pattern cells;
    Pattern::Writer writer(cells);
    // In patches, since some of Super's births need all their parents to be of one or two kinds.
    const std::uint64_t key = seed();
    for (Coordinate y = rect.top; y < rect.bottom; ++y) {
        for (Coordinate x = rect.left; x < rect.right; ++x) {
            const std::uint64_t patch = mixed(mixed(mixed(key, y >> 2), x >> 2), between(0, 1)) >> 32;
            const auto usual = static_cast<State>(rule.hasMarks() ? patch % (rule.states / 2) * 2 + 1 : 1);
            writer.addInState({x, y}, 1, oneIn(5) ? between(0, rule.states - 1) : oneIn(2) ? usual : 0);
        }
    }
    return cells;
}

}  // namespace testing
}  // namespace lifescope
