// Reads run-length encoding, with Golly's #CXRLE line for the position and the generation.

#include <array>

#include "core/text.hpp"
#include "formats/reading.hpp"
#include "formats/rle.hpp"
#include "formats/rule_text.hpp"

namespace lifescope {
namespace {

/// What a letter does to a count, as masks. One that is neither a digit nor a whole state makes it too large.
struct alignas(32) Letter {
    std::uint64_t value = cellsPerWord;
    std::uint64_t goesOn = ~std::uint64_t{0};
    std::uint64_t endsRun = 0;
    std::uint64_t state = 0;
};
using Alphabet = std::array<Letter, 256>;

Alphabet alphabetOf(const Rule& rule) {
    Alphabet alphabet;
    for (unsigned digit = 0; digit < 10; ++digit) alphabet.at('0' + digit).value = digit;
    const auto add = [&](int letter, std::uint64_t state) {
        alphabet.at(letter) = {0, 0, ~std::uint64_t{0}, state};
    };
    add('b', 0);
    add('.', 0);
    add('o', 1);
    for (int state = 1; state < rule.states && state <= rleCapitals; ++state) add('A' + state - 1, state);
    return alphabet;
}

constexpr auto bitAt = [] {
    std::array<RowBits, cellsPerWord> table{};
    for (int place = 0; place < cellsPerWord; ++place) table[place] = RowBits{1} << place;
    return table;
}();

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
    static bool hasCells(std::string_view line) { return line.find_first_of("$!") != npos; }

    /// A rule may have commas and spaces of its own.
    static std::string_view takeRule(std::string_view& line) {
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

    /// Takes plain runs for as long as they stay within a word of the row, and returns how many letters that
    /// was. In a soup no branch on a letter could be predicted, so there is none.
    template <int Digits>
    std::size_t readWithinWord(std::string_view text) {
        if (count_ >= cellsPerWord) return 0;
        const std::uint64_t start = cursor_.x & (cellsPerWord - 1);
        std::uint64_t place = start;
        std::uint64_t count = count_;
        std::array<RowBits, Digits> cells{};
        std::size_t taken = 0;
        for (RowBits bit = bitAt[place]; taken < text.size(); ++taken) {
            const Letter& letter = alphabet_[static_cast<unsigned char>(text[taken])];
            const std::uint64_t end = place + ((count + (count == 0 ? 1 : 0)) & letter.endsRun);
            const std::uint64_t more = (10 * count + letter.value) & letter.goesOn;
            if ((end | more) >= cellsPerWord) break;
            for (int digit = 0; digit < Digits; ++digit)
                cells[digit] |= (bitAt[end] - bit) & -(letter.state >> digit & 1);
            bit = bitAt[end];
            place = end;
            count = more;
        }
        for (int digit = 0; digit < Digits; ++digit)
            if (cells[digit] != 0)
                reading_.addWord({cursor_.x & -cellsPerWord, cursor_.y}, cells[digit], digit);
        cursor_.x = std::min(cursor_.x + static_cast<Coordinate>(place - start), coordinateLimit);
        count_ = static_cast<Coordinate>(count);
        return taken;
    }

    void readCells(std::string_view text) {
        if (std::exchange(stage_, Stage::cells) != Stage::cells) alphabet_ = alphabetOf(reading_.file().rule);
        const int digits = reading_.file().rule.digits();
        for (std::size_t index = 0; index < text.size(); ++index) {
            const std::string_view rest = text.substr(index);
            index += digits == 1   ? readWithinWord<1>(rest)
                     : digits <= 3 ? readWithinWord<3>(rest)
                                   : readWithinWord<5>(rest);
            if (index == text.size()) return;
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
        if (isTwoLetterState(text))
            return reading_.checkedState(rleCapitals * (letter - 'o') + text[1] - 'A' + 1);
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

    Alphabet alphabet_;
    Reading& reading_;
    Stage stage_ = Stage::opening;
    bool anyLetter_ = false;
    Point corner_;
    Point cursor_;
    Coordinate count_ = 0;
};

}  // namespace

void readRle(Reading& reading) {
    RleReader(reading).read();
}

}  // namespace lifescope
