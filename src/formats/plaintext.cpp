// Formats with a character for each cell: plaintext (.cells), Life 1.05, and Life 1.06 with its line a cell.

#include "core/text.hpp"
#include "formats/limits.hpp"
#include "formats/reading.hpp"
#include "formats/writing.hpp"

namespace lifescope {
namespace {

/// Returns its width. As in dblife, a letter may have a count.
Coordinate readPictureRow(Reading& reading, std::string_view row, Point first) {
    Coordinate width = 0;
    while (!row.empty()) {
        const std::size_t digits = isDigit(row.front()) ? row.find_first_not_of("0123456789") : 0;
        if (digits == npos || pictureLetters.find(row[digits]) == npos)
            throw Refusal("{} is not a row of cells, which has only . for dead and O, * or X for live",
                          excerpt(row));
        const auto count = digits == 0 ? 1 : parseNumber<Coordinate>(row.substr(0, digits));
        if (!count || *count > coordinateLimit - width) throw Refusal("a count is too large");
        if (row[digits] != '.' && *count != 0) reading.addRun(first + Point{width, 0}, *count);
        width += *count;
        row.remove_prefix(digits + 1);
    }
    return width;
}

/// As in "19k47h@!", with which dblife puts the pattern on its screen.
bool movesCursor(std::string_view line) {
    return (line.ends_with("@!") || line.ends_with('@')) && onlyOf(line, "0123456789hjkl@!");
}

}  // namespace

void readPlaintext(Reading& reading) {
    std::optional<Point> corner;
    Size size;
    for (Coordinate row = 0; auto line = reading.source().nextLine();) {
        if (consume(*line, "!")) {
            reading.addLabelledNote(*line);
        } else if (line->starts_with('#')) {
            reading.addTaggedNote(*line);
        } else if (!line->empty()) {
            if (!corner && movesCursor(*line)) continue;
            if (!corner) corner = reading.notedPosition().value_or(Point{});
            const Coordinate width = readPictureRow(reading, *line, *corner + Point{0, row});
            size = {std::max(size.width, width), ++row};
        } else if (corner) {
            ++row;
        }
    }
    if (!reading.notedPosition()) reading.file().unplacedSize = size;
}

void readLife(Reading& reading) {
    Point blockRow;
    while (auto line = reading.source().nextLine()) {
        if (line->empty() || line->starts_with("#Life")) continue;
        if (*line == "#N") {
            reading.file().rule = Rule{};
        } else if (consume(*line, "#R")) {
            reading.setRule(*line);
        } else if (consume(*line, "#P")) {
            blockRow = line->empty() ? Point{} : Reading::parsePoint(*line);
        } else if (consume(*line, "#D")) {
            reading.addLabelledNote(*line);
        } else if (line->starts_with('#')) {
            reading.addTaggedNote(*line);
        } else if (isDigit(line->front()) || line->front() == '-' || line->front() == '+') {
            reading.addRun(Reading::parsePoint(*line), 1);
        } else {
            readPictureRow(reading, *line, blockRow);
            ++blockRow.y;
        }
    }
}

void writePlaintext(Writing& out, const World& world) {
    const Rect bounds = narrowed(world.cells.bounds());
    out.writeLabelledNotes("!", world, bounds.corner());
    Point cursor = bounds.corner();
    std::uint64_t written = 0;
    std::uint64_t cells = 0;
    const auto repeat = [&](Coordinate count, std::string_view text) {
        // Whatever is saved must open again.
        written += count * text.size();
        if (bounds.width() >= Coordinate{limits::line.count} ||
            Bytes{written + limits::line.count} > limits::unpackedText(cells))
            throw Refusal(
                "a {}x{} pattern with this much empty space is too large for plaintext; save it as RLE",
                bounds.width(), bounds.height());
        for (; count > 0; --count) out.write(text);
    };
    world.cells.expanded()->forEachRun([&](Point first, Coordinate length, State /*state*/) {
        if (first.y != cursor.y) {
            // Golly skips a blank line, so an empty row gets a dot.
            repeat(1, "\n");
            repeat(first.y - cursor.y - 1, ".\n");
            cursor.x = bounds.left;
            out.reached(first.y - bounds.top, bounds.height());
        }
        repeat(first.x - cursor.x, ".");
        repeat(length, "O");
        cells += length;
        cursor = first + Point{length, 0};
    });
    if (!world.cells.empty()) out.write("\n");
}

void writeLife106(Writing& out, const World& world) {
    const Rect bounds = narrowed(world.cells.bounds());
    out.write("#Life 1.06\n");
    out.writeLabelledNotes("#D ", world, std::nullopt);
    world.cells.expanded()->forEachCell([&](Point cell) {
        out.writeNumbers(cell.x, cell.y);
        out.reached(cell.y - bounds.top, bounds.height());
    });
}

}  // namespace lifescope
