// Writes run-length encoding, with Golly's #CXRLE line for the position and the generation.

#include <charconv>
#include <cstring>

#include "core/text.hpp"
#include "formats/rule_text.hpp"
#include "formats/writing.hpp"

namespace lifescope {
namespace {

/// Returns the end of the text. It may write a letter past that.
constexpr char* spell(char* text, Coordinate count, char letter) {
    if (count >= 10) [[unlikely]] {
        text = std::to_chars(text, text + 20, count).ptr;
        *text = letter;
        return text + 1;
    }
    // In a soup no branch here could be predicted, so write both characters and keep what is due.
    const auto length = std::min<std::size_t>(count, 2);
    text[0] = static_cast<char>('0' + count);
    text[length / 2] = letter;
    return text + length;
}

/// Eight cells of two states, in which some run ends.
struct alignas(16) Octet {
    /// The runs that both begin and end among them.
    std::array<char, 8> text;
    std::uint8_t length;
    /// Where the first run to begin does so, and the last.
    std::uint8_t first;
    std::uint8_t last;
    /// Of the run that ends at `first`.
    char letter;
};

/// By the cell before them, in the lowest bit, and then themselves.
constexpr auto octets = [] {
    std::array<Octet, 512> table{};
    for (unsigned cells = 0; cells < table.size(); ++cells) {
        Octet& octet = table[cells];
        char* text = octet.text.data();
        for (std::uint8_t place = 0; place < 8; octet.length = text - octet.text.data(), ++place) {
            if ((cells >> place & 1) == (cells >> (place + 1) & 1)) continue;
            const char letter = (cells >> place & 1) != 0 ? 'o' : 'b';
            if (octet.letter == 0)
                octet = {.first = place, .letter = letter};
            else
                text = spell(text, place - octet.last, letter);
            octet.last = place;
        }
    }
    return table;
}();

/// Lays runs out in lines of at most 70 characters.
class RunWriter {
public:
    RunWriter(Writing& out, const Rect& bounds) : out_(out), bounds_(bounds), cursor_(bounds.corner()) {}

    /// Each of these two takes its cells in reading order. This is for two states.
    void addWord(Point first, RowBits cells) {
        if (first != Point{wordEnd_, cursor_.y}) endLiveRun();
        moveToRow(first.y);
        char* text = &text_[length_];
        Coordinate begun = cursor_.x - first.x;
        for (int place = 0, before = inLiveRun_ ? 1 : 0; place < cellsPerWord; place += 8) {
            const int eight = static_cast<int>(cells >> place & 0xFF);
            const Octet& octet = octets[2 * eight + std::exchange(before, eight >> 7)];
            if (octet.letter == 0) continue;
            text = spell(text, place + octet.first - begun, octet.letter);
            std::memcpy(text, octet.text.data(), octet.text.size());
            text += octet.length;
            begun = place + octet.last;
        }
        cursor_.x = first.x + begun;
        wordEnd_ = first.x + cellsPerWord;
        inLiveRun_ = cells >> 63 != 0;
        endAt(text);
    }

    void addRun(Point first, Coordinate length, State state) {
        moveToRow(first.y);
        char* text = spell(&text_[length_], first.x - cursor_.x, '.');
        // Above 24, a state has two letters.
        const auto capital = static_cast<char>('A' + (state - 1) % 24);
        text = spell(text, length, state > 24 ? static_cast<char>('o' + (state - 1) / 24) : capital);
        if (state > 24) *text++ = capital;
        cursor_.x = first.x + length;
        endAt(text);
    }

    void finish() {
        endLiveRun();
        text_[length_++] = '!';
        writeLines();
        out_.write({text_.data(), length_});
        out_.write("\n");
    }

private:
    static constexpr std::size_t longestLine = 70;
    static constexpr std::size_t lettersAtOnce = 4096;

    void endLiveRun() {
        if (!std::exchange(inLiveRun_, false)) return;
        endAt(spell(&text_[length_], wordEnd_ - cursor_.x, 'o'));
        cursor_.x = wordEnd_;
    }

    void moveToRow(Coordinate y) {
        if (y == cursor_.y) return;
        endAt(spell(&text_[length_], y - cursor_.y, '$'));
        cursor_ = {bounds_.left, y};
        out_.reached(y - bounds_.top, bounds_.height());
    }

    void endAt(const char* end) {
        length_ = end - text_.data();
        if (length_ >= lettersAtOnce) writeLines();
    }

    /// Keeps the last, which may grow.
    void writeLines() {
        std::array<char, 2 * lettersAtOnce> lines;
        char* end = lines.data();
        const char* rest = text_.data();
        while (text_.data() + length_ > rest + longestLine) {
            std::memcpy(end, rest, longestLine);
            std::size_t length = longestLine;
            // No run is split: not from its count, nor between two letters.
            while (isDigit(rest[length - 1]) || rest[length - 1] >= 'p') --length;
            rest += length;
            end += length;
            *end++ = '\n';
        }
        out_.write({lines.data(), end});
        length_ -= rest - text_.data();
        std::memmove(text_.data(), rest, length_);
    }

    Writing& out_;
    Rect bounds_;
    /// Where the run in hand began.
    Point cursor_;
    Coordinate wordEnd_ = 0;
    bool inLiveRun_ = false;
    /// With room for a word's runs.
    std::array<char, lettersAtOnce + 256> text_{};
    std::size_t length_ = 0;
};

}  // namespace

void writeBareRle(Writing& out, const Pattern& cells, const Rule& rule, const Grid& grid) {
    const Rect bounds = cells.bounds();
    out.print("x = {}, y = {}, rule = {}\n", bounds.width(), bounds.height(), ruleText(rule, grid));
    RunWriter runs(out, bounds);
    if (rule.states == 2)
        cells.forEachWord([&](Point first, RowBits bits, int /*digit*/) { runs.addWord(first, bits); });
    else
        cells.forEachRun(
            [&](Point first, Coordinate length, State state) { runs.addRun(first, length, state); });
    runs.finish();
}

void writeRle(Writing& out, const World& world) {
    const Point corner = narrowed(world.cells.bounds().corner());
    out.print("#CXRLE Pos={},{} Gen={}\n", corner.x, corner.y, world.generation.number.text());
    out.writeTaggedNotes(world.notes);
    writeBareRle(out, *world.cells.expanded(), world.rule, world.grid);
}

}  // namespace lifescope
