#include "analysis/stepper.hpp"

namespace lifescope {

Stepper::Stepper(const Rule& rule, Rule::Parity present) : rule_(rule), present_(present) {
    for (int age = 0; age < 2; ++age) {
        const Rule::Table table = rule.againstBackground(after(present, age)).table;
        for (Square square = 0; square < squareCount; ++square) tables_.at(age).at(square) = table[square];
    }
}

Shape Stepper::next(const Shape& shape, std::uint64_t age) const {
    // Every centre is written, and kept only if it lives: no branch could be predicted.
    Shape result(shape.size() + shape.size() / 2 + 8);
    std::size_t count = 0;
    forEachSquare(shape, [&](Spot centre, Square square, const RowEnds& /*ends*/) {
        if (count == result.size()) result.resize(2 * count);
        result[count] = centre;
        count += lives(square, age) ? 1 : 0;
    });
    result.resize(count);
    return result;
}

}  // namespace lifescope
