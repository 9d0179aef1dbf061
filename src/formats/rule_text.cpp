#include "formats/rule_text.hpp"

#include <algorithm>

#include "core/arrangement.hpp"
#include "core/refusal.hpp"
#include "core/text.hpp"
#include "formats/grid_text.hpp"
#include "formats/limits.hpp"
#include "formats/presets.hpp"

namespace lifescope {
namespace {

constexpr std::string_view decimalDigits = "0123456789";

/// Takes `suffix` off the end of the text, in whichever case it is there.
bool consumeEnd(std::string_view& text, std::string_view suffix) {
    if (text.size() < suffix.size() || folded(text.substr(text.size() - suffix.size())) != suffix)
        return false;
    text = trimmed(text.substr(0, text.size() - suffix.size()));
    return true;
}

/// Reads a rule without its grid. What it refuses, it says as the end of a sentence about the rule.
class RuleParser {
public:
    Rule parse(std::string_view text) {
        const Family marks = consumeEnd(text, "history") ? Family::history
                             : consumeEnd(text, "super") ? Family::super
                                                         : Family::twoStates;
        if (const Preset* preset = presetNamed(text))
            rule_ = preset->rule();
        else if (folded(text).starts_with("map"))
            readMap(text.substr(3));
        else
            readParts(folded(text));
        if (marks == Family::twoStates) return rule_;
        if (rule_.states != 2)
            throw Refusal("has states of its own, and so cannot have History's or Super's");
        return {rule_.table, rule_.shape, marks, marks == Family::history ? 7 : 26};
    }

private:
    static void refuseForeign(std::string_view rule) {
        const bool numbered = rule.size() > 1 && isDigit(rule[1]);
        const std::string_view family =
            rule.ends_with("investigator")      ? "Investigator rules"
            : rule.starts_with('w') && numbered ? "Wolfram's one-dimensional rules"
            : rule.starts_with('m') && (numbered || rule.starts_with("ms,d")) ? "Margolus rules"
            : (rule.starts_with('r') && numbered) || std::ranges::count(rule, ',') >= 4
                ? "Larger than Life rules"
                : "";
        if (!family.empty()) throw Refusal("is one of the {}, which are not supported", family);
        const bool isName = rule.find('/') == npos && !onlyOf(rule, "bs") &&
                            !(numbered && std::string_view("bsg0123456789").find(rule[0]) != npos);
        if (isName) throw Refusal("is not a name that Lifescope knows, and rule tables are not supported");
    }

    void readStates(std::string_view text) {
        const auto states = parseNumber<int>(text);
        if (!states || *states < 2 || *states > Rule::mostStates)
            throw Refusal("has {} for its number of states, which must be from 2 to {}", excerpt(text),
                          Rule::mostStates);
        rule_.states = *states;
        rule_.family = *states > 2 ? Family::generations : Family::twoStates;
    }

    void readMap(std::string_view text) {
        // A slash is a digit too, so only its place can tell that a number of states follows.
        const std::size_t padding = std::min(text.find('='), text.size());
        const auto isWhole = [](std::size_t length) { return length == 86 || length == 22 || length == 6; };
        std::size_t length = padding;
        if (const std::size_t slash = text.rfind('/'); !isWhole(length) && isWhole(slash)) length = slash;
        const std::string_view digits = text.substr(0, length);
        if (const std::size_t wrong = digits.find_first_not_of(base64Digits); wrong != npos)
            throw Refusal("has {}, which is not a digit of base 64", excerpt(digits.substr(wrong, 1)));
        if (length == 22) throw Refusal("is a hexagonal MAP, which is not supported");
        if (!isWhole(length)) throw Refusal("has {} digits after MAP, where there must be 86 or 6", length);

        rule_.shape = length == 6 ? Neighbourhood::vonNeumann : Neighbourhood::moore;
        for (Square square = 0; square < squareCount; ++square) {
            std::size_t index = 0;
            for (Square cell = squareCount / 2; cell != 0; cell /= 2)
                if (((rule_.neighbours() | centreCell) & cell) != 0)
                    index = 2 * index + ((square & cell) != 0 ? 1 : 0);
            rule_.table[square] = (base64Digits.find(digits[index / 6]) >> (5 - index % 6) & 1) != 0;
        }
        text.remove_prefix(length);
        consume(text, "==");
        if (consume(text, "/"))
            readStates(text);
        else if (!text.empty())
            throw Refusal("has {} after its table", excerpt(text));
    }

    void readParts(std::string text) {
        refuseForeign(text);
        if (const std::size_t place = text.find_last_of("hv"); place != npos) {
            rule_.shape = text[place] == 'h' ? Neighbourhood::hexagonal : Neighbourhood::vonNeumann;
            text.erase(place, 1);
        }
        if (text.find_first_of("bs/") == npos) throw Refusal("is not of the form B3/S23");

        // A part with no letter is whichever of survival, birth and states is left, in that order.
        constexpr std::string_view letters = "sbc";
        std::array<std::optional<std::string_view>, 3> parts;
        std::vector<std::string_view> bare;
        for (std::string_view rest = text; !rest.empty();) {
            const std::size_t which = letters.find(rest[0] == 'g' ? 'c' : rest[0]);
            if (which != npos) rest.remove_prefix(1);
            const std::string_view part = rest.substr(0, rest.find_first_of("bsg/_"));
            rest.remove_prefix(part.size());
            if (!consume(rest, "/")) consume(rest, "_");
            if (which == npos)
                bare.push_back(part);
            else if (std::exchange(parts.at(which), part))
                throw Refusal("has two parts with {}", "SBC"[which]);
        }
        auto next = bare.begin();
        for (auto& part : parts)
            if (!part && next != bare.end()) part = *next++;
        if (next != bare.end()) throw Refusal("has a part too many, {}", excerpt(*next));
        rule_.table.reset();
        readConditions(parts[0].value_or(""), centreCell);
        readConditions(parts[1].value_or(""), 0);
        if (parts[2]) readStates(*parts[2]);
    }

    void readConditions(std::string_view text, Square centre) {
        while (!text.empty()) {
            if (!isDigit(text[0]))
                throw Refusal("has {} where a count of neighbours should be", excerpt(text.substr(0, 1)));
            const int count = text[0] - '0';
            if (const int most = std::popcount(rule_.neighbours()); count > most)
                throw Refusal("has a {}, but a cell has {} neighbours", count, most);
            text.remove_prefix(1);
            const bool allBut = consume(text, "-");
            const std::string_view letters = text.substr(0, text.find_first_of(decimalDigits));
            text.remove_prefix(letters.size());
            requireLetters(count, letters);
            if (allBut && letters.empty()) throw Refusal("has {}- with no letters after it", count);

            for (Square square = 0; square < squareCount; ++square) {
                const Arrangement arrangement = arrangementOf(square, rule_.shape);
                if ((square & centreCell) == centre && arrangement.count == count &&
                    (letters.empty() || (letters.find(arrangement.letter) != npos) != allBut))
                    rule_.table.set(square);
            }
        }
    }

    void requireLetters(int count, std::string_view letters) const {
        const std::string known = lettersFor(count, rule_.shape);
        const std::size_t wrong = letters.find_first_not_of(known);
        if (wrong == npos) return;
        const std::string part = excerpt(std::to_string(count) + letters[wrong]);
        if (rule_.shape != Neighbourhood::moore)
            throw Refusal("has {}, but a rule with H or V takes no letters", part);
        throw Refusal("has {}, but {} takes {}", part, count,
                      known.empty() ? "no letters" : "only the letters " + known);
    }

    Rule rule_;
};

}  // namespace

RuleText parseRule(std::string_view text) {
    text = trimmed(text);
    std::string_view grid = text;
    const std::string_view rule = trimmed(takeUntil(grid, ":"));
    try {
        if (text.size() > limits::ruleLetters)
            throw Refusal("is past the limit of {} letters", limits::ruleLetters);
        return {RuleParser().parse(rule),
                trimmed(grid).empty() ? std::nullopt : std::optional{parseGrid(grid)}};
    } catch (const Refusal& fault) {
        throw Refusal("the rule {} {}", excerpt(text), fault.what());
    }
}

std::string ruleText(const Rule& rule, const Grid& grid) {
    return grid == Grid{} ? rule.text() : fmt::format("{}:{}", rule.text(), gridText(grid));
}

Generation parseGeneration(std::string_view text) try {
    return {parseSignedCount(text)};
} catch (const Refusal& refusal) {
    throw Refusal("the generation {}", refusal.what());
}

}  // namespace lifescope
