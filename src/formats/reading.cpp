#include "formats/reading.hpp"

#include "core/text.hpp"
#include "formats/limits.hpp"
#include "formats/rule_text.hpp"

namespace lifescope {

void Reading::requireRoomFor(Bytes more) const {
    if (runs_.memory().count + more.count > memoryLimit_.count)
        throw Refusal("the pattern is too large: its cells need more than the limit of {} of memory",
                      describe(memoryLimit_));
}

void Reading::requireWithinLimits(const Rect& cells) {
    if (!Grid{}.bounds().contains(cells)) throw Refusal("a cell lies past the limit of 2^60 from the origin");
}

void Reading::addAnyRun(Point first, Coordinate length, int digit) {
    const Rect run = Rect::at(first, {length, 1});
    requireWithinLimits(run);
    // The tiles may be there already, from the rows above; but there cannot be fewer than these.
    const auto tiles = static_cast<std::uint64_t>(std::min(length / cellsPerWord, Coordinate{1} << 40));
    requireRoomFor(
        {(tiles - std::min<std::uint64_t>(tiles, runs_.tiles().size())) * Pattern::bytesPerTile.count});
    for (Coordinate x = divideDown(run.left, cellsPerWord) * cellsPerWord; x < run.right; x += cellsPerWord)
        addBits({x, first.y}, bitsBetween(run.left - x, run.right - x), digit);
}

PatternFile Reading::finish() {
    if (!runs_.empty()) file_.cells = std::move(runs_);
    return std::move(file_);
}

void Reading::countStatement() {
    if (++statements_ > limits::statements)
        throw Refusal("it gives its rule or generation more than the limit of {} times", limits::statements);
}

void Reading::setRule(std::string_view text) {
    countStatement();
    RuleText parsed;
    try {
        parsed = parseRule(text);
    } catch (const Refusal&) {
        if (rule_ == FileRule::needed) throw;
        // Its grid still counts.
        parsed = parseRule(Rule{}.text().append(text.substr(std::min(text.find(':'), text.size()))));
    }
    file_.rule = parsed.rule;
    file_.statesRule = true;
    file_.grid = parsed.grid;
}

void Reading::setGeneration(std::string_view text) {
    countStatement();
    file_.generation = parseGeneration(text);
}

State Reading::checkedState(std::uint64_t state) const {
    if (rule_ == FileRule::needed) requireState(state, file_.rule);
    if (state >= Rule::mostStates)
        throw Refusal("a cell is in state {}, and no rule has more than {}", state, Rule::mostStates - 1);
    return state;
}

void Reading::addNote(std::string* field, std::string_view text) {
    commentBytes_.count += text.size() + sizeof(std::string);
    if (commentBytes_ > limits::line)
        throw Refusal("the comments are past the limit of {}", describe(limits::line));
    if (field != nullptr && field->empty())
        *field = trimmed(text);
    else
        file_.notes.comments.emplace_back(text);
}

void Reading::addTaggedNote(std::string_view line) {
    consume(line, "#");
    const bool tagged = line.size() > 1 && blanks.find(line[1]) != npos;
    if (tagged && (line[0] == 'R' || line[0] == 'r')) {
        // Two numbers after #R are an offset, which Golly ignores.
        if (line[0] == 'r' || !onlyOf(line.substr(1), "+-0123456789, \t")) setRule(trimmed(line.substr(1)));
        return;
    }
    std::string* field = consume(line, "N")   ? &file_.notes.name
                         : consume(line, "O") ? &file_.notes.author
                                              : nullptr;
    if (field == nullptr && !line.empty() && std::string_view("CcD").find(line[0]) != npos)
        line.remove_prefix(1);
    consume(line, " ");
    addNote(field, line);
}

void Reading::addLabelledNote(std::string_view text) {
    consume(text, " ");
    if (consume(text, "Lifescope:")) {
        for (text = trimmed(text); !text.empty();) {
            std::string_view value = takeUntil(text, " ");
            const std::string_view key = takeUntil(value, "=");
            if (key == "rule") setRule(value);
            if (key == "generation") setGeneration(value);
            if (key == "position") notedPosition_ = parsePoint(value);
        }
        return;
    }
    Notes& notes = file_.notes;
    std::string* field = notes.name.empty() && consume(text, "Name:")       ? &notes.name
                         : notes.author.empty() && consume(text, "Author:") ? &notes.author
                                                                            : nullptr;
    addNote(field, text);
}

Point Reading::parsePoint(std::string_view text) {
    std::string_view rest = trimmed(text);
    const auto x = parseNumber<Coordinate>(takeUntil(rest, ", \t"));
    const auto y = parseNumber<Coordinate>(rest);
    if (!x || !y) throw Refusal("{} is not two whole numbers within the limit of 2^60", excerpt(text));
    const Point point{std::clamp(*x, -coordinateLimit - 1, coordinateLimit),
                      std::clamp(*y, -coordinateLimit - 1, coordinateLimit)};
    requireWithinLimits(Rect::at(point, {1, 1}));
    return point;
}

}  // namespace lifescope
