// Writes run-length encoding, with Golly's #CXRLE line for the position and the generation.

#include <charconv>
#include <cstring>

#include "core/text.hpp"
#include "formats/rle.hpp"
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

/// The same under a rule with more states.
char* spellState(char* text, Coordinate count, State state) {
    if (state <= rleCapitals) [[likely]]
        return spell(text, count, ".ABCDEFGHIJKLMNOPQRSTUVWX"[state]);
    text = spell(text, count, static_cast<char>('o' + (state - 1) / rleCapitals));
    *text = static_cast<char>('A' + (state - 1) % rleCapitals);
    return text + 1;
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
    RunWriter(Writing& out, const Rect& bounds, const Rule& rule)
        : out_(out), twoStates_(rule.states == 2), bounds_(bounds), cursor_(bounds.corner()) {}

    /// Each of these two takes its cells in reading order. This is for two states.
    void addWord(Point first, RowBits cells) {
        char* text = beginWord(first);
        Coordinate begun = cursor_.x - first.x;
        for (int place = 0, before = state_; place < cellsPerWord; place += 8) {
            const int eight = static_cast<int>(cells >> place & 0xFF);
            const Octet& octet = octets[2 * eight + std::exchange(before, eight >> 7)];
            if (octet.letter == 0) continue;
            text = spell(text, place + octet.first - begun, octet.letter);
            std::memcpy(text, octet.text.data(), octet.text.size());
            text += octet.length;
            begun = place + octet.last;
        }
        cursor_.x = first.x + begun;
        state_ = cells >> 63;
        endAt(text);
    }

    void addWord(Point first, const StateWord& cells) {
        char* text = beginWord(first);
        // A run begins wherever some digit differs from that of the cell before.
        RowBits beginnings = state_ >> cells.count != 0 ? 1 : 0;
        for (int digit = 0; digit < cells.count; ++digit)
            beginnings |= cells.digits[digit] ^ (cells.digits[digit] << 1 | (state_ >> digit & 1));
        Coordinate begun = cursor_.x - first.x;
        State state = state_;
        for (; beginnings != 0; beginnings &= beginnings - 1) {
            const int place = std::countr_zero(beginnings);
            text = spellState(text, place - begun, state);
            begun = place;
            state = cells.stateAt(place);
        }
        cursor_.x = first.x + begun;
        state_ = state;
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

    /// Returns where its runs go.
    char* beginWord(Point first) {
        if (first != Point{wordEnd_, cursor_.y}) endLiveRun();
        moveToRow(first.y);
        wordEnd_ = first.x + cellsPerWord;
        return &text_[length_];
    }

    void endLiveRun() {
        const State state = std::exchange(state_, 0);
        if (state == 0) return;
        const Coordinate count = wordEnd_ - cursor_.x;
        endAt(twoStates_ ? spell(&text_[length_], count, 'o') : spellState(&text_[length_], count, state));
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
    bool twoStates_;
    Rect bounds_;
    /// Where the run in hand began, and its state.
    Point cursor_;
    State state_ = 0;
    Coordinate wordEnd_ = 0;

    /// With room for a word's runs.
    std::array<char, lettersAtOnce + 256> text_{};
    std::size_t length_ = 0;
};

}  // namespace

void writeBareRle(Writing& out, const Pattern& cells, const Rule& rule, const Grid& grid) {
    const Rect bounds = cells.bounds();
    out.print("x = {}, y = {}, rule = {}\n", bounds.width(), bounds.height(), ruleText(rule, grid));
    RunWriter runs(out, bounds, rule);
    if (rule.states == 2)
        cells.forEachWord([&](Point first, RowBits bits, int /*digit*/) { runs.addWord(first, bits); });
    else
        cells.forEachStateWord([&](Point first, const StateWord& word) { runs.addWord(first, word); });
    runs.finish();
}

void writeRle(Writing& out, const World& world) {
    const Point corner = narrowed(world.cells.bounds().corner());
    out.print("#CXRLE Pos={},{} Gen={}\n", corner.x, corner.y, world.generation.number.text());
    out.writeTaggedNotes(world.notes);
    writeBareRle(out, *world.cells.expanded(), world.rule, world.grid);
}

}  // namespace lifescope
