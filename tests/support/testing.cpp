#include "support/testing.hpp"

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
    return out << *cells.expanded();
}

namespace testing {

Pattern cellsOf(std::string_view text) {
    return readPatternText(text, "test").cells;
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
    Rule rule = Rule::of("", "");
    for (int count = 0; count <= Counts::most; ++count) {
        if (oneIn(2)) rule.birth.add(count);
        if (oneIn(2)) rule.survival.add(count);
    }
    return rule;
}

}  // namespace testing
}  // namespace lifescope
