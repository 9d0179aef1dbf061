// An apgcode: the box in strips five rows high, joined by z, with a digit for each column.

#include "analysis/apgcode.hpp"
#include "core/text.hpp"
#include "formats/reading.hpp"

namespace lifescope {
namespace {

/// Returns how many there are.
std::uint64_t readCells(Reading& reading, std::string_view code) {
    std::uint64_t population = 0;
    Point top;
    for (std::size_t place = 0; place < code.size(); ++place) {
        const auto digitAt = [&](std::size_t at) {
            if (at == code.size())
                throw Refusal("the apgcode ends in the middle of a gap, so it may be cut off");
            const std::size_t digit = apgcodeDigits.find(code[at]);
            if (digit == npos)
                throw Refusal("{} is not part of a two-state apgcode", excerpt(code.substr(at)));
            return static_cast<Coordinate>(digit);
        };
        switch (code[place]) {
            case 'w': top.x += 2; break;
            case 'x': top.x += 3; break;
            case 'y': top.x += 4 + digitAt(++place); break;
            case 'z': top = {0, top.y + apgcodeStripHeight}; break;
            default:
                for (RowBits column = digitAt(place); column != 0; column &= column - 1, ++population)
                    reading.addRun(top + Point{0, std::countr_zero(column)}, 1);
                ++top.x;
        }
    }
    return population;
}

}  // namespace

bool isApgcode(std::string_view line) {
    if (!consume(line, "xs") && !consume(line, "xp") && !consume(line, "xq")) return false;
    const std::size_t end = line.find_first_not_of("0123456789");
    return end != 0 && end != npos && line[end] == '_' && line.find_first_of(blanks) == npos;
}

void readApgcode(Reading& reading) {
    bool found = false;
    while (auto line = reading.source().nextLine()) {
        if (line->starts_with('#')) reading.addTaggedNote(*line);
        if (line->empty() || line->starts_with('#')) continue;
        if (std::exchange(found, true))
            throw Refusal("{} follows the apgcode, which must stand alone", excerpt(*line));
        const std::string_view kind = takeUntil(*line, "_");
        const std::uint64_t population = readCells(reading, *line);
        if (kind.starts_with("xs") && parseNumber<std::uint64_t>(kind.substr(2)) != population)
            throw Refusal("the apgcode says {} but has {} cells, so it may be cut off", excerpt(kind),
                          population);
    }
    reading.file().unplacedSize = Size{};
}

}  // namespace lifescope
