#include "formats/pasted_text.hpp"

#include "core/text.hpp"
#include "formats/reading.hpp"

namespace lifescope {
namespace {

bool isComment(std::string_view line) {
    return trimmed(line).starts_with('#') || trimmed(line).starts_with('!');
}

/// The length of the tag, fence or button's label that the text starts with, or 0.
std::size_t wrapperLength(std::string_view text) {
    if (text.front() == '`') return 1;
    if (text.front() != '[' && text.front() != 'S' && text.front() != 's') return 0;
    constexpr std::string_view label = "select all";
    const std::string start = folded(text.substr(0, label.size()));
    if (start == folded(label)) return std::min(label.size(), text.size());
    constexpr std::size_t longestTag = 40;
    const std::size_t end = text.substr(0, longestTag).find(']');
    return end != npos && (start.starts_with("[code") || start.starts_with("[/code")) ? end + 1 : 0;
}

/// Where "x = 3, y =" starts, with any number and spacing.
std::size_t findHeader(std::string_view text) {
    for (std::size_t place = text.find_first_of("xX"); place != npos;
         place = text.find_first_of("xX", place + 1)) {
        constexpr std::size_t longest = 48;
        const std::string compact =
            isRleHeader(text.substr(place, longest)) ? folded(text.substr(place, longest)) : "";
        const std::size_t comma = compact.find_first_not_of("0123456789", 2);
        if (comma != npos && comma > 2 && compact.compare(comma, 3, ",y=") == 0) return place;
    }
    return npos;
}

/// Among talk it takes more to be a pattern than it does at the top of a file.
bool opensPattern(std::string_view line, std::string_view rest) {
    const auto isRow = [](std::string_view row) { return row.size() > 1 && onlyOf(row, pictureLetters); };
    const std::string_view runs = line.substr(0, line.find('!'));
    return line.starts_with("[M2]") || line.starts_with("#Life") || isApgcode(line) ||
           (onlyOf(runs, "0123456789bo$") && runs.find('$') != npos && runs.find('o') != npos) ||
           (isRow(line) && isRow(trimmed(takeUntil(rest, "\n"))));
}

/// The end of the text from where a pattern's comments start, or nothing.
std::string_view fromPatternOn(std::string_view text) {
    std::string_view comments;
    while (!text.empty()) {
        const std::string_view here = text;
        const std::string_view line = takeUntil(text, "\n");
        const std::size_t header = findHeader(line);
        // Talk before it on its line.
        if (header != npos && !trimmed(line.substr(0, header)).empty() &&
            (!isComment(line) || trimmed(text).empty()))
            return here.substr(std::min(header, line.find('#')));
        if ((header != npos && !isComment(line)) || opensPattern(trimmed(line), text))
            return comments.empty() ? here : comments;
        if (!trimmed(line).empty())
            comments = !isComment(line) ? std::string_view() : comments.empty() ? here : comments;
    }
    return {};
}

/// A chat may have run its lines together.
void breakFirstLine(std::span<char> text) {
    std::string_view line(text.data(), text.size());
    line = takeUntil(line, "\n");
    const std::size_t header = findHeader(line);
    if (header == npos || header == 0 || line.find('!', header) == npos) return;
    for (std::size_t place = 1; place <= header; ++place)
        if (text[place - 1] == ' ' && (place == header || text[place] == '#')) text[place - 1] = '\n';
}

}  // namespace

void mendSpaces(std::span<char> text) {
    const std::string_view all(text.data(), text.size());
    if (all.find('\xC2') == npos && all.find('\xE2') == npos) return;
    for (std::string_view rest = all; !rest.empty();) {
        const std::string_view line = takeUntil(rest, "\n");
        if (isComment(line)) continue;
        for (const std::string_view space : {"\u00A0", "\u200B"})
            for (std::size_t place = line.find(space); place != npos; place = line.find(space, place))
                std::ranges::fill(text.subspan(&line[place] - all.data(), space.size()), ' ');
    }
}

bool uncoverPattern(std::span<char> text) {
    const std::string_view all(text.data(), text.size());
    std::string_view pattern;
    const auto search = [&](std::string_view stretch) {
        const std::string_view found = fromPatternOn(stretch);
        if (found.empty()) return;
        const std::size_t closed = found.find('!', findHeader(found));
        if (!pattern.empty() || (closed != npos && findHeader(found.substr(closed)) != npos))
            throw Refusal("it has more than one pattern; copy the one that you want");
        pattern = found;
    };
    std::size_t start = 0;
    bool inComment = false;
    for (std::size_t place = 0; place < all.size(); ++place) {
        // A pattern's comments may quote anything.
        if (place == start || all[place - 1] == '\n') inComment = all[place] == '#' || all[place] == '!';
        const bool closesLine = all[place] == '[' || (place > 0 && all[place - 1] == '!');
        const std::size_t length =
            place >= start && (!inComment || closesLine) ? wrapperLength(all.substr(place)) : 0;
        if (length == 0) continue;
        search(all.substr(start, place - start));
        start = place + length;
    }
    search(all.substr(start));
    if (pattern.empty()) return false;

    const std::span<char> kept = text.subspan(pattern.data() - all.data(), pattern.size());
    const auto isText = [](char letter) { return letter != '\n'; };
    std::replace_if(text.begin(), kept.begin(), isText, ' ');
    std::replace_if(kept.end(), text.end(), isText, ' ');
    breakFirstLine(kept);
    return true;
}

}  // namespace lifescope
