#include "formats/grid_text.hpp"

#include "core/refusal.hpp"
#include "core/text.hpp"

namespace lifescope {
namespace {

constexpr auto topologyLetters = std::to_array<Named<Topology>>({{"T", Topology::torus},
                                                                 {"P", Topology::bounded},
                                                                 {"K", Topology::klein},
                                                                 {"K", Topology::kleinOnItsSide},
                                                                 {"C", Topology::crossSurface},
                                                                 {"S", Topology::sphere}});

/// As in "64", "64*" or "64+3".
struct Side {
    Coordinate length = 0;
    bool twisted = false;
    Coordinate shift = 0;
};

std::optional<Side> parseSide(std::string_view text) {
    const std::string_view digits = text.substr(0, text.find_first_of("*+-"));
    text.remove_prefix(digits.size());
    const bool twisted = consume(text, "*");
    const auto length = parseNumber<Coordinate>(digits);
    const auto shift = text.empty() ? 0 : isDigit(text[0]) ? std::nullopt : parseNumber<Coordinate>(text);
    if (!length || !shift) return std::nullopt;
    return Side{*length, twisted, *length != 0 ? *shift % *length : *shift};
}

}  // namespace

Grid parseGrid(std::string_view text) {
    const std::string compact = folded(text);
    const auto* kind = std::ranges::find_if(
        topologyLetters, [&](const auto& row) { return compact.starts_with(folded(row.name)); });
    if (kind == topologyLetters.end())
        throw Refusal("has the grid {}, which must start with T, P, K, C or S", excerpt(text));
    std::string_view rest = std::string_view(compact).substr(1);
    const bool square = rest.find(',') == npos;
    const auto across = parseSide(takeUntil(rest, ","));
    const auto down = square && across ? Side{across->length} : parseSide(rest);
    if (!across || !down) throw Refusal("has the grid {}, which is not of the form T64,48", excerpt(text));
    if (const Coordinate longest = std::max(across->length, down->length); longest > Grid::longestSide)
        throw Refusal("has a side of {} cells, which is past the limit of {}", longest, Grid::longestSide);

    const Grid grid{kind->value, {across->length, down->length}, {across->shift, down->shift}};
    if (across->twisted && down->twisted) throw Refusal("has a * on both sides; that is a cross-surface, :C");
    if ((across->twisted || down->twisted) && kind->value != Topology::klein)
        throw Refusal("has a *, which is only for a Klein bottle");
    if (kind->value == Topology::klein && compact.find_first_of("+-") != std::string::npos)
        throw Refusal("asks for a shifted Klein bottle, which is not supported");
    // With no * at all, Golly twists the sides.
    if (kind->value == Topology::klein && !across->twisted) return {Topology::kleinOnItsSide, grid.size};
    if (grid.shift != Point{} && grid.topology != Topology::torus)
        throw Refusal("has a shift, which is only for a torus");
    if (grid.shift.x != 0 && grid.shift.y != 0) throw Refusal("shifts both sides, and only one can be");
    const bool plain = grid.wraps() || grid.hasDeadEdges();
    return plain && grid.size == Size{} ? Grid{} : grid;
}

std::string gridText(const Grid& grid) {
    if (grid.topology == Topology::sphere) return fmt::format("S{}", grid.size.width);
    const auto side = [&](Coordinate length, Topology twisted, Coordinate shift) {
        return fmt::format("{}{}{}", length, grid.topology == twisted ? "*" : "",
                           shift != 0 ? fmt::format("{:+}", shift) : "");
    };
    return fmt::format("{}{},{}", nameIn(topologyLetters, grid.topology),
                       side(grid.size.width, Topology::klein, grid.shift.x),
                       side(grid.size.height, Topology::kleinOnItsSide, grid.shift.y));
}

std::string sizeText(Size size) {
    if (size.width == 0) return fmt::format("endless x {}", size.height);
    return size.height == 0 ? fmt::format("{} x endless", size.width)
                            : fmt::format("{}x{}", size.width, size.height);
}

Size parseSize(std::string_view text) {
    std::string_view rest = text;
    const bool square = text.find_first_of("xX") == npos;
    BigInteger width;
    BigInteger height;
    // "640,480" is more likely a slip for 640x480 than a side of so many thousands.
    if (failureOf([&] {
            width = parseCount(takeUntil(rest, "xX"));
            height = square ? width : parseCount(rest);
        }) ||
        std::min(width, height) <= 0 || (square && text.find(',') != npos))
        throw Refusal("{} is not a size such as 1920x1080, 512 or 2^12", excerpt(text));
    if (const BigInteger& longer = std::max(width, height); longer > Grid::longestSide)
        throw Refusal("a side of {} cells is past the limit of {}", ungrouped(longer), Grid::longestSide);
    return {width.nearest<Coordinate>(), height.nearest<Coordinate>()};
}

}  // namespace lifescope
