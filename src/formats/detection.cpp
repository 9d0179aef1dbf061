// Tells the formats apart by their content.

#include <utility>

#include "core/text.hpp"
#include "formats/limits.hpp"
#include "formats/pasted_text.hpp"
#include "formats/reading.hpp"

namespace lifescope {
namespace {

void refuseForeignFiles(std::string_view head) {
    const auto convert = [](std::string_view kind) {
        return Refusal("{} files are not supported; Golly can save one as RLE", kind);
    };
    if (head.starts_with("PK\x03\x04")) throw Refusal("zip files are not supported; unpack it first");
    const bool wide =
        head.size() >= 4 && (head[0] == 0) != (head[1] == 0) && (head[2] == 0) != (head[3] == 0);
    if (head.starts_with("\xFF\xFE") || head.starts_with("\xFE\xFF") || wide)
        throw Refusal("it is UTF-16 text; save it as UTF-8");
    head = trimmed(head);
    if (head.starts_with("#MCell")) throw convert("MCell");
    if (head.empty()) throw Refusal("it is empty");
}

/// What stands before the first line of cells.
struct Opening {
    bool lifeHeader = false;
    bool blockOffset = false;
    bool exclaimed = false;
    std::string_view firstLine;
    std::string_view rest;
};

Opening openingOf(std::string_view head) {
    Opening opening;
    while (!head.empty() && opening.firstLine.empty()) {
        const std::string_view line = trimmed(takeUntil(head, "\n"));
        opening.lifeHeader |= line.starts_with("#Life");
        opening.blockOffset |= line.starts_with("#P");
        opening.exclaimed |= line.starts_with('!');
        if (!line.starts_with('#') && !line.starts_with('!')) opening.firstLine = line;
    }
    opening.rest = head;
    return opening;
}

/// Indentation is ignored, so a picture that has spaces for its dead cells would be read wrongly.
void refuseSpacedPicture(std::string_view head) {
    std::optional<std::size_t> indentation;
    bool uneven = false;
    while (!head.empty()) {
        const std::string_view line = takeUntil(head, "\n");
        const std::size_t start = line.find_first_not_of(blanks);
        if (start == npos || line[start] == '!' || line[start] == '#') continue;
        if (!onlyOf(line, " \tO*o")) return;
        uneven |= std::exchange(indentation, start).value_or(start) != start;
    }
    if (uneven) throw Refusal("its rows are unevenly indented; write dead cells as dots, not spaces");
}

/// Null if it is none of them.
Reader readerOf(std::string_view head) {
    const auto [lifeHeader, blockOffset, exclaimed, line, rest] = openingOf(head);
    if (line.starts_with("[M2]")) return readMacrocell;
    if (isRleHeader(line)) return readRle;
    if (isApgcode(line)) return readApgcode;
    refuseSpacedPicture(head);
    if (lifeHeader) return readLife;
    if (line.empty() && !exclaimed) return nullptr;
    if (onlyOf(line, "+-0123456789 \t") && line.find_first_of(blanks) != npos) return readLife;
    // A row of nothing but `o` could open a picture or RLE; only RLE goes on to `$`, `b` or a count.
    const bool runsFollow = onlyOf(line, "o") && !exclaimed && rest.find_first_of("$b!0123456789") != npos;
    if (onlyOf(line, pictureLetters) && !runsFollow) return blockOffset ? readLife : readPlaintext;
    if (exclaimed || (onlyOf(line, "0123456789.O") && line.find('O') != npos)) return readPlaintext;
    if (onlyOf(line.substr(0, line.find('!')), "0123456789bo$.A \t")) return readRle;
    return blockOffset ? readLife : nullptr;
}

}  // namespace

bool isRleHeader(std::string_view line) {
    return (consume(line, "x") || consume(line, "X")) && trimmed(line).starts_with('=');
}

Reader readerFor(std::span<char> head) {
    const std::string_view text(head.data(), head.size());
    refuseForeignFiles(text);
    mendSpaces(head);
    Reader reader = readerOf(text);
    if (reader == nullptr && uncoverPattern(head)) reader = readerOf(text);
    if (reader != nullptr) return reader;
    const std::string_view line = openingOf(text).firstLine;
    if (line.empty() && text.size() > limits::line.count / 2)
        throw Refusal("it has only comments, as far as their limit of {}", describe(limits::line));
    if (line.empty()) throw Refusal("it has comments but no pattern");
    throw Refusal(
        "it starts with {}, and has no RLE, plaintext, Life 1.05, Life 1.06, Macrocell or apgcode in it",
        excerpt(line));
}

}  // namespace lifescope
