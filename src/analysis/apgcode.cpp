#include "analysis/apgcode.hpp"

#include "core/embedded.hpp"
#include "core/text.hpp"

#include <fmt/core.h>

namespace lifescope {
namespace {

bool treatsAlike(const Rule& rule, const Orientation& orientation) {
    const Square counted = rule.neighbours() | centreCell;
    for (Square square = counted; square != 0; square = (square - 1) & counted) {
        Square image = 0;
        for (int y = -1; y <= 1; ++y) {
            for (int x = -1; x <= 1; ++x) {
                if ((square & cellOfSquare(x, y)) == 0) continue;
                const Point cell = orientation(Point{x, y});
                image |= cellOfSquare(static_cast<int>(cell.x), static_cast<int>(cell.y));
            }
        }
        if (rule.table[image] != rule.table[square]) return false;
    }
    return true;
}

void appendGap(std::string& code, Coordinate columns) {
    constexpr Coordinate longest = 39;
    for (; columns > longest; columns -= longest) code += "yz";
    constexpr std::array shortGaps{"", "0", "w", "x"};
    code += columns < 4 ? std::string(shortGaps.at(columns)) : std::string{'y', apgcodeDigits[columns - 4]};
}

std::string spelt(Shape shape, const Orientation& orientation) {
    for (Spot& spot : shape) spot = Spot::of(orientation(spot.point()));
    const Point corner = boundsOf(shape).corner();
    // For each live cell, its column of its strip, and its bit of that.
    std::vector<std::pair<Spot, unsigned>> bits;
    bits.reserve(shape.size());
    for (const Spot spot : shape) {
        const Point cell = spot.point() - corner;
        bits.emplace_back(Spot::of({cell.x, cell.y / apgcodeStripHeight}), 1U << cell.y % apgcodeStripHeight);
    }
    std::ranges::sort(bits);
    std::string code;
    Point cursor;
    for (auto bit = bits.begin(); bit != bits.end();) {
        const Spot column = bit->first;
        unsigned digit = 0;
        for (; bit != bits.end() && bit->first == column; ++bit) digit |= bit->second;
        for (; cursor.y < column.point().y; cursor = {0, cursor.y + 1}) code += 'z';
        appendGap(code, column.point().x - cursor.x);
        code += apgcodeDigits[digit];
        cursor.x = column.point().x + 1;
    }
    return code;
}

}  // namespace

Speller::Speller(const Stepper& stepper) : stepper_(stepper) {
    const Rule& rule = stepper.rule();
    const Orientation turn = Orientation::of(Symmetry::turnClockwise, rule.shape);
    for (Orientation each : {Orientation{}, Orientation::of(Symmetry::flipLeftRight, rule.shape)})
        for (int turns = rule.shape == Neighbourhood::hexagonal ? 6 : 4; turns > 0;
             --turns, each = {turn(each.right), turn(each.down)})
            if (treatsAlike(rule, each)) orientations_.push_back(each);
}

std::string Speller::apgcodeOf(const Shape& shape, const Recurrence& recurrence) const {
    const std::string kind = recurrence.moves()       ? fmt::format("q{}", recurrence.period)
                             : recurrence.period != 1 ? fmt::format("p{}", recurrence.period)
                                                      : fmt::format("s{}", shape.size());
    constexpr Size largest{4096, 4096};
    constexpr std::uint64_t mostCells = 1'000'000;
    if (!largest.holds(boundsOf(shape).size()) || shape.size() * recurrence.period > mostCells)
        return "ov_" + kind;
    std::string best;
    Shape now = shape;
    for (std::uint64_t age = 0; age < recurrence.period; now = stepper_.next(now, age++)) {
        if (stepper_.backgroundIsOdd(age)) continue;
        for (const Orientation& orientation : orientations_) {
            std::string code = spelt(now, orientation);
            if (best.empty() || code.size() < best.size() || (code.size() == best.size() && code < best))
                best = std::move(code);
        }
    }
    return fmt::format("x{}_{}", kind, best);
}

std::string_view commonNameOf(std::string_view apgcode, const Rule& rule) {
    if (rule.shape != Neighbourhood::moore) return {};
    for (std::string_view rest = embedded::objects().front().content; !rest.empty();) {
        std::string_view line = takeUntil(rest, "\n");
        if (takeUntil(line, "\t") == apgcode) return line;
    }
    return {};
}

}  // namespace lifescope
