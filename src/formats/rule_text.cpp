#include "formats/rule_text.hpp"

#include <algorithm>

#include "core/refusal.hpp"
#include "core/text.hpp"
#include "formats/limits.hpp"

namespace lifescope {
namespace {

constexpr auto npos = std::string_view::npos;

/// So that "Day & Night", "DayAndNight" and "day-night" are one name.
std::string nameKey(std::string_view name) {
    std::string key = folded(name);
    if (const auto place = key.find("and"); place != npos) key.erase(place, 3);
    std::erase_if(key, [](char letter) { return std::string_view("&-_'").find(letter) != npos; });
    return key;
}

std::optional<Rule> namedRule(std::string_view name) {
    const std::string key = nameKey(name);
    if (key == "conwayslife" || key == "conway") return Rule{};
    for (const auto& [known, rule] : namedRules)
        if (nameKey(known) == key) return rule;
    return std::nullopt;
}

/// The family of a folded rule that is not Life-like, or nothing.
std::string_view foreignFamily(std::string_view rule) {
    constexpr std::string_view plain = "bs/_0123456789";
    const bool numbered = rule.size() > 1 && isDigit(rule[1]);
    const std::string_view stem = rule.substr(0, rule.size() - 1);
    if (rule.starts_with("map")) return "MAP rules";
    if (rule.starts_with('w') && numbered) return "Wolfram's one-dimensional rules";
    if ((rule.starts_with('r') && numbered) || std::ranges::count(rule, ',') >= 4)
        return "Larger than Life rules";
    if (std::ranges::count(rule, '/') >= 2) return "Generations rules";
    if (onlyOf(rule, plain)) return "";
    if (rule.ends_with('h') && onlyOf(stem, plain)) return "hexagonal rules";
    if (rule.ends_with('v') && onlyOf(stem, plain)) return "von Neumann rules";
    if (onlyOf(rule, "bsg/0123456789") && rule.find_first_of("0123456789") != npos)
        return "Generations rules";
    if (onlyOf(rule, "bs/_0123456789-cekainyqjrtwz") && rule.find_first_of("0123456789") != npos)
        return "non-totalistic rules";
    return "rule tables and other named rules";
}

Rule parseCounts(std::string_view rule, std::string_view asTyped) {
    if (rule.find('9') != npos)
        throw Refusal("the rule {} has a 9, but a cell has 8 neighbours", excerpt(asTyped));
    // Bare digits are survival first. Next to a part with a letter, they are whichever that one is not.
    std::optional<Counts> birth;
    std::optional<Counts> survival;
    std::optional<Counts> bare;
    const bool lettered = rule.find_first_of("bs") != npos;
    const auto nonsense = [&] { return Refusal("the rule {} is not of the form B3/S23", excerpt(asTyped)); };
    if (!lettered && rule.find('/') == npos) throw nonsense();
    for (int part = 0; !rule.empty(); ++part) {
        auto& counts = consume(rule, "b")   ? birth
                       : consume(rule, "s") ? survival
                       : lettered           ? bare
                       : part == 0          ? survival
                                            : birth;
        if (counts || part == 2) throw nonsense();
        const std::string_view digits = rule.substr(0, rule.find_first_not_of("012345678"));
        counts = Counts(digits);
        rule.remove_prefix(digits.size());
        if (!consume(rule, "/")) consume(rule, "_");
    }
    return {birth.value_or(bare.value_or(Counts{})), survival.value_or(bare.value_or(Counts{}))};
}

std::optional<Size> parseSides(std::string_view text, std::string_view separators) {
    const bool square = text.find_first_of(separators) == npos;
    const auto width = parseNumber<Coordinate>(takeUntil(text, separators));
    const auto height = square ? width : parseNumber<Coordinate>(text);
    if (!width || !height || *width < 0 || *height < 0) return std::nullopt;
    if (std::max(*width, *height) > Grid::longestSide)
        throw Refusal("a side of {} cells is past the limit of {}", std::max(*width, *height),
                      Grid::longestSide);
    return Size{*width, *height};
}

Grid parseGrid(std::string_view grid, std::string_view asTyped) {
    const auto unsupported = [&](std::string_view kind) {
        return Refusal(
            "the rule {} asks for {}; Lifescope has the torus (:T), dead edges (:P) and the infinite plane",
            excerpt(asTyped), kind);
    };
    if (grid.starts_with('k')) throw unsupported("a Klein bottle");
    if (grid.starts_with('c')) throw unsupported("a cross-surface");
    if (grid.starts_with('s')) throw unsupported("a sphere");
    if (grid.find_first_of("+-") != npos) throw unsupported("a shifted torus");
    const bool torus = consume(grid, "t");
    const auto size = torus || consume(grid, "p") ? parseSides(grid, ",") : std::nullopt;
    if (!size)
        throw Refusal("the grid in the rule {} is not of the form :T64,48 or :P64,48", excerpt(asTyped));
    if (*size == Size{}) return {};
    if (size->area() == 0) throw unsupported("an endless tube or strip");
    return {torus ? Topology::torus : Topology::bounded, *size};
}

}  // namespace

RuleText parseRule(std::string_view text) {
    text = trimmed(text);
    const std::string lowered = folded(text);
    std::string_view grid = lowered;
    std::string_view rule = takeUntil(grid, ":");

    RuleText result;
    for (const std::string_view suffix : {"history", "super"}) {
        if (!rule.ends_with(suffix)) continue;
        rule.remove_suffix(suffix.size());
        result.marked = true;
    }
    if (const auto named = namedRule(rule))
        result.rule = *named;
    else if (const auto family = foreignFamily(rule); !family.empty())
        throw Refusal("the rule {} is not Life-like: {} are not supported", excerpt(text), family);
    else
        result.rule = parseCounts(rule, text);
    if (!grid.empty()) result.grid = parseGrid(grid, text);
    return result;
}

std::string ruleText(const Rule& rule, const Grid& grid) {
    if (!grid.finite()) return rule.text();
    return fmt::format("{}:{}{},{}", rule.text(), grid.wraps() ? 'T' : 'P', grid.size.width,
                       grid.size.height);
}

Size parseSize(std::string_view text) {
    const auto size = parseSides(text, "xX");
    if (!size || size->area() == 0) throw Refusal("{} is not a size such as 1920x1080 or 512", excerpt(text));
    return *size;
}

Generation parseGeneration(std::string_view text) {
    text = trimmed(text);
    consume(text, "+");
    if (text.size() > limits::generationDigits)
        throw Refusal("the generation {} is past the limit of {} digits", excerpt(text),
                      grouped(limits::generationDigits));
    const auto number = BigInteger::parse(text);
    if (!number) throw Refusal("the generation {} is not a whole number", excerpt(text));
    return {*number};
}

}  // namespace lifescope
