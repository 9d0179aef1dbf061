// Run-length encoding, with Golly's #CXRLE line for the position and the generation.

#include <array>

#include "core/text.hpp"
#include "formats/reading.hpp"
#include "formats/rule_text.hpp"
#include "formats/writing.hpp"

namespace lifescope {
namespace {

class RleReader {
public:
    explicit RleReader(Reading& reading) : reading_(reading) { reading.file().unplacedSize = Size{}; }

    void read() {
        TextSource& source = reading_.source();
        bool lineStart = true;
        for (; const auto line = source.nextPiece(); lineStart = !source.inOverlongLine()) {
            const bool isNote = lineStart && line->starts_with('#');
            if (isNote && source.inOverlongLine()) throw Refusal("the comment is longer than the limit");
            if (isNote && (stage_ == Stage::cells || stage_ == Stage::ended)) {
                // Golly's own collection keeps long comments after the pattern.
                if (stage_ == Stage::ended && line->starts_with("#C ")) reading_.addTaggedNote(*line);
            } else if (isNote) {
                readNote(*line);
            } else if (stage_ == Stage::opening && isRleHeader(*line)) {
                readHeader(*line);
            } else if (stage_ != Stage::ended && !line->empty()) {
                readCells(*line);
            }
        }
        if (count_ != 0) throw Refusal("the file ends in the middle of a run, so it may be cut off");
    }

private:
    enum class Stage { opening, headed, cells, ended };

    void readNote(std::string_view line) {
        if (consume(line, "#CXRLE")) {
            while (!line.empty()) {
                std::string_view value = takeUntil(line = trimmed(line), "=");
                const std::string key = folded(value);
                value = takeUntil(line = trimmed(line), blanks);
                if (key == "gen") reading_.setGeneration(value);
                if (key != "pos") continue;
                cursor_ = corner_ = Reading::parsePoint(value);
                reading_.file().unplacedSize.reset();
            }
        } else if (!line.starts_with("#P")) {
            reading_.addTaggedNote(line);
        }
    }

    void readHeader(std::string_view line) {
        stage_ = Stage::headed;
        anyLetter_ = true;
        Size claimed;
        while (line.find('=') < line.find_first_of("$!")) {
            const std::string key = folded(takeUntil(line, "="));
            line = trimmed(line);
            if (key == "rule") {
                if (const std::string_view rule = takeRule(line); !rule.empty()) reading_.setRule(rule);
                continue;
            }
            const std::string_view value = takeUntil(line, ", \t");
            // Other programs add numbers of their own. Anything else may be a misspelt rule.
            if (!onlyOf(value, "-0123456789"))
                throw Refusal("the header's {} is {}, not a number", excerpt(key), excerpt(value));
            // Only a hint, so one that is out of range is no fault.
            if (key == "x" || key == "y")
                (key == "x" ? claimed.width : claimed.height) =
                    std::clamp(parseNumber<Coordinate>(value).value_or(0), Coordinate{0}, coordinateLimit);
            consume(line = trimmed(line), ",");
        }
        if (reading_.file().unplacedSize) reading_.file().unplacedSize = claimed;
        if (trimmed(line).empty()) return;
        if (!hasCells(line))
            throw Refusal("the header ends in {}, which is neither a key nor cells", excerpt(line));
        readCells(line);
    }

    /// Whether a header's line goes on to the cells, as it does once a chat has run the lines together.
    static bool hasCells(std::string_view line) { return line.find_first_of("$!") != std::string_view::npos; }

    /// A rule may have commas and spaces of its own.
    static std::string_view takeRule(std::string_view& line) {
        constexpr auto npos = std::string_view::npos;
        std::size_t end = line.size();
        if (const std::size_t comma = line.rfind(',', line.find('='));
            line.find('=') != npos && comma != npos) {
            // Another key follows. The padding of a MAP has no comma before it.
            end = comma;
        } else if (hasCells(line)) {
            constexpr std::size_t longestRule = 256;
            const std::size_t first = std::min(line.find_first_of(blanks), line.size());
            end = line.find_last_of(blanks, std::min(line.find_first_of("$!"), longestRule));
            while (end != npos && end > first && failureOf([&] { parseRule(line.substr(0, end)); }))
                end = line.find_last_of(blanks, end - 1);
            if (end == npos) end = first;
        }
        std::string_view rule = trimmed(line.substr(0, end));
        line = trimmed(line.substr(std::min(end + 1, line.size())));
        if (rule.ends_with(',')) rule.remove_suffix(1);
        return rule;
    }

    void readCells(std::string_view text) {
        stage_ = Stage::cells;
        for (std::size_t index = 0; index < text.size(); ++index) {
            const char letter = text[index];
            if (isDigit(letter)) {
                if (count_ > 2 * coordinateLimit / 10) throw Refusal("a count is too large");
                count_ = 10 * count_ + (letter - '0');
            } else if (letter == 'b' || letter == 'o') {
                run(letter == 'o' ? 1 : 0);
            } else if (letter == '$') {
                cursor_ = {corner_.x, std::min(cursor_.y + takeCount(), coordinateLimit)};
            } else if (letter == '!') {
                count_ = 0;
                stage_ = Stage::ended;
                return;
            } else if (letter != ' ' && letter != '\t') {
                run(stateOf(text.substr(index)));
                // Among many states, a letter from p to y and a capital make one cell.
                if (isTwoLetterState(text.substr(index))) ++index;
            }
        }
    }

    static bool isCapital(char letter) { return letter >= 'A' && letter <= 'X'; }

    [[nodiscard]] bool isTwoLetterState(std::string_view text) const {
        return reading_.hasStates() && text.size() > 1 && text[0] >= 'p' && text[0] <= 'y' &&
               isCapital(text[1]);
    }

    /// For the rarer letters.
    [[nodiscard]] State stateOf(std::string_view text) const {
        const char letter = text[0];
        if (letter == '.') return 0;
        if (isTwoLetterState(text)) return reading_.checkedState(24 * (letter - 'o') + text[1] - 'A' + 1);
        if (isCapital(letter)) return reading_.checkedState(letter - 'A' + 1);
        if (isRleHeader(text)) throw Refusal("a second header stands among the cells");
        // With no header to vouch for it, prose would read as a row of cells.
        if (letter >= 'a' && letter <= 'z' && anyLetter_) return 1;
        throw Refusal("{} is not RLE", excerpt(text));
    }

    Coordinate takeCount() { return std::max(std::exchange(count_, 0), Coordinate{1}); }

    void run(State state) {
        const Coordinate length = takeCount();
        if (state == 1) reading_.addRun(cursor_, length);
        for (int digit = 0; state > 1 && state >> digit != 0; ++digit)
            if ((state >> digit & 1) != 0) reading_.addRun(cursor_, length, digit);
        cursor_.x = std::min(cursor_.x + length, coordinateLimit);
    }

    Reading& reading_;
    Stage stage_ = Stage::opening;
    bool anyLetter_ = false;
    Point corner_;
    Point cursor_;
    Coordinate count_ = 0;
};

/// Lays runs out in lines of at most 70 characters.
class RunWriter {
public:
    explicit RunWriter(Writing& out) : out_(out) {}

    /// A state above 24 has a `prefix` too.
    void add(Coordinate count, char letter, char prefix = 0) {
        const std::size_t start = length_;
        if (count >= 10) {
            length_ = std::to_chars(&line_[length_], &line_.back(), count).ptr - line_.data();
        } else {
            // In a soup no branch here could be predicted, so write both characters and keep what is due.
            line_[length_] = static_cast<char>('0' + count);
            length_ += count > 1 ? 1 : 0;
        }
        if (prefix != 0) line_[length_++] = prefix;
        line_[length_] = letter;
        length_ += count > 0 ? 1 : 0;
        if (length_ > longestLine) breakAt(start);
    }

    void breakAt(std::size_t place) {
        out_.write({line_.data(), place});
        out_.write("\n");
        std::copy(&line_[place], &line_[length_], line_.data());
        length_ -= place;
    }

    void finish() {
        add(1, '!');
        breakAt(length_);
    }

private:
    static constexpr std::size_t longestLine = 70;

    Writing& out_;
    std::array<char, 2 * longestLine> line_{};
    std::size_t length_ = 0;
};

}  // namespace

void readRle(Reading& reading) {
    RleReader(reading).read();
}

void writeBareRle(Writing& out, const Pattern& cells, const Rule& rule, const Grid& grid) {
    const Rect bounds = cells.bounds();
    out.print("x = {}, y = {}, rule = {}\n", bounds.width(), bounds.height(), ruleText(rule, grid));
    const bool plain = rule.states == 2;
    RunWriter runs(out);
    Point cursor = bounds.corner();
    cells.forEachRun([&](Point first, Coordinate length, State state) {
        if (first.y != cursor.y) {
            runs.add(first.y - cursor.y, '$');
            cursor.x = bounds.left;
            out.reached(first.y - bounds.top, bounds.height());
        }
        runs.add(first.x - cursor.x, plain ? 'b' : '.');
        if (plain)
            runs.add(length, 'o');
        else
            runs.add(length, static_cast<char>('A' + (state - 1) % 24),
                     static_cast<char>(state > 24 ? 'o' + (state - 1) / 24 : 0));
        cursor = first + Point{length, 0};
    });
    runs.finish();
}

void writeRle(Writing& out, const World& world) {
    const Point corner = narrowed(world.cells.bounds().corner());
    out.print("#CXRLE Pos={},{} Gen={}\n", corner.x, corner.y, world.generation.number.text());
    out.writeTaggedNotes(world.notes);
    writeBareRle(out, *world.cells.expanded(), world.rule, world.grid);
}

}  // namespace lifescope
