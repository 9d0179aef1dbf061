#pragma once

#include "formats/pattern_file.hpp"
#include "formats/text_source.hpp"

namespace lifescope {

/// What the readers of all the formats share: it gathers a PatternFile, and holds it to the limits.
class Reading {
public:
    Reading(TextSource& text, Bytes memoryLimit, FileRule rule, const Progress& progress)
        : source_(text), memoryLimit_(memoryLimit), rule_(rule), progress_(progress) {}

    TextSource& source() { return source_; }
    /// For work that goes on after the text has been read.
    const Progress& progress() { return progress_; }
    PatternFile& file() { return file_; }
    /// With the runs that have been added, if any have.
    PatternFile finish();

    /// Of state 1, or else with one digit of another.
    void addRun(Point first, Coordinate length, int digit = 0) {
        const auto offset = static_cast<int>(first.x & (cellsPerWord - 1));
        if (length > cellsPerWord - offset || !nearOrigin(first)) return addAnyRun(first, length, digit);
        addBits(first, lowBits(length) << offset, digit);
    }
    /// One digit of some cells, from one whose column is a multiple of 64.
    void addWord(Point first, RowBits cells, int digit) {
        if (!nearOrigin(first)) requireWithinLimits(Rect::at(first, {cellsPerWord, 1}));
        addBits(first, cells, digit);
    }

    /// Refuses at once if so much more would be past the limit on memory.
    void requireRoomFor(Bytes more) const;
    static void requireWithinLimits(const Rect& cells);

    void setRule(std::string_view text);
    void setGeneration(std::string_view text);
    /// Whether cells may have states above 1, as they may if the rule is yet to be settled.
    [[nodiscard]] bool hasStates() const { return file_.rule.states > 2 || rule_ == FileRule::overridden; }
    /// Refuses a state that the rule does not have.
    [[nodiscard]] State checkedState(std::uint64_t state) const;

    /// A line that opens with '#', in the style of RLE: #N name, #O author, #R or #r rule, or a comment.
    void addTaggedNote(std::string_view line);
    /// The text of a comment in a format with no fields; see writeLabelledNotes().
    void addLabelledNote(std::string_view text);
    /// Set by addLabelledNote().
    [[nodiscard]] std::optional<Point> notedPosition() const { return notedPosition_; }

    /// Two coordinates, apart by a comma or blanks.
    static Point parsePoint(std::string_view text);

private:
    static bool nearOrigin(Point cell) {
        return std::max(std::abs(cell.x), std::abs(cell.y)) < coordinateLimit;
    }
    void addBits(Point cell, RowBits bits, int digit) {
        RowBits& word = writer_.word(cell, digit);
        if (word == 0) requireRoomFor({});
        if ((bits & ~word) != 0) source_.credit();
        word |= bits;
    }
    void addAnyRun(Point first, Coordinate length, int digit);
    void countStatement();
    void addNote(std::string* field, std::string_view text);

    TextSource& source_;
    PatternFile file_;
    Pattern runs_;
    Pattern::Writer writer_{runs_};
    Bytes memoryLimit_;
    FileRule rule_;
    const Progress& progress_;
    Bytes commentBytes_;
    int statements_ = 0;
    std::optional<Point> notedPosition_;
};

void readRle(Reading& reading);
/// And dblife, which is plaintext with counts.
void readPlaintext(Reading& reading);
void readApgcode(Reading& reading);
/// Life 1.05 and 1.06.
void readLife(Reading& reading);
void readMacrocell(Reading& reading);

/// Whether the line is an RLE header: "x =", with any spacing.
bool isRleHeader(std::string_view line);
bool isApgcode(std::string_view line);
/// The first is a dead cell, and the rest are live ones.
constexpr std::string_view pictureLetters = ".O*oX";

using Reader = void (*)(Reading&);
/// Picks the reader for a text by how it starts, or refuses it. Any talk around the pattern is blanked out.
Reader readerFor(std::span<char> head);

}  // namespace lifescope
