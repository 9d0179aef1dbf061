#include "core/text.hpp"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <cmath>

#include "core/refusal.hpp"

namespace lifescope {

std::string_view trimmed(std::string_view text) {
    const auto isBlank = [](char letter) { return letter == ' ' || (letter >= '\t' && letter <= '\r'); };
    while (!text.empty() && isBlank(text.front())) text.remove_prefix(1);
    while (!text.empty() && isBlank(text.back())) text.remove_suffix(1);
    return text;
}

std::string folded(std::string_view text) {
    std::string result;
    for (const char letter : text)
        if (blanks.find(letter) == npos)
            result += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    return result;
}

bool consume(std::string_view& text, std::string_view prefix) {
    if (!text.starts_with(prefix)) return false;
    text.remove_prefix(prefix.size());
    return true;
}

std::string_view takeUntil(std::string_view& text, std::string_view separators) {
    // The string's own search for any of several calls a function for each letter.
    const std::string_view taken =
        text.substr(0, separators.size() == 1 ? text.find(separators[0])
                                              : std::ranges::find_first_of(text, separators) - text.begin());
    text.remove_prefix(std::min(taken.size() + 1, text.size()));
    return taken;
}

BigInteger parseCount(std::string_view text) {
    text = trimmed(text);
    const auto require = [&](bool wellFormed) {
        if (!wellFormed)
            throw Refusal("{} is not a whole number, such as 1000, 1,000, 1e6 or 2^40", excerpt(text));
    };
    const auto requireShort = [&](double digits) {
        if (digits > mostCountDigits)
            throw Refusal("{} is past the limit of {} digits", excerpt(text), grouped(mostCountDigits));
    };
    const auto whole = [&](std::string_view part) {
        consume(part, "+");
        // A comma anywhere else may be a decimal one.
        const bool inThrees = part.find(',') != npos;
        std::string digits;
        for (std::size_t place = 0; place < part.size(); ++place) {
            const bool comma = inThrees && place != 0 && (part.size() - place) % 4 == 0;
            require(comma ? part[place] == ',' : isDigit(part[place]));
            if (!comma) digits += part[place];
        }
        require(!digits.empty());
        requireShort(static_cast<double>(digits.size()));
        return *BigInteger::parse(digits);
    };

    const std::size_t mark = text.find_first_of("eE^");
    if (mark == npos) return whole(text);
    const auto exponent = whole(text.substr(mark + 1)).nearest<unsigned>();
    std::string_view fraction = text.substr(0, mark);
    if (text[mark] == '^') {
        const BigInteger base = whole(fraction);
        requireShort(exponent * std::max(std::log10(base.toDouble()), 0.3 * (base.bitWidth() - 1)));
        return base.toThePower(exponent);
    }
    const std::string units(takeUntil(fraction, "."));
    require(fraction.size() <= exponent && onlyOf(fraction, "0123456789"));
    requireShort(static_cast<double>(units.size() + exponent));
    return whole(units + std::string(fraction)) * BigInteger(10).toThePower(exponent - fraction.size());
}

BigInteger parseSignedCount(std::string_view text) {
    text = trimmed(text);
    return consume(text, "-") ? -parseCount(text) : parseCount(text);
}

std::uint64_t parseCount(std::string_view text, std::uint64_t least, std::uint64_t most) {
    BigInteger count;
    if (failureOf([&] { count = parseCount(text); }) || count < least || count > most)
        throw Refusal("{} is not a whole number from {} to {}", excerpt(text), least, most);
    return count.nearest<std::uint64_t>();
}

std::string printable(std::string_view text) {
    std::u32string letters = utf8::utf8to32(utf8::replace_invalid(text));
    for (char32_t& letter : letters) {
        const bool control = letter < 0x20 || (letter >= 0x7F && letter < 0xA0);
        if (control && letter != U'\n') letter = letter == U'\t' ? U' ' : U'\uFFFD';
    }
    return utf8::utf32to8(letters);
}

std::string excerpt(std::string_view text) {
    constexpr std::size_t longest = 40;
    return fmt::format("\"{}{}\"", printable(text.substr(0, longest)), text.size() > longest ? "..." : "");
}

std::string grouped(const BigInteger& number) {
    if (number < 0) return fmt::format("-{}", grouped(-number));
    if (const auto small = number.nearest<std::uint64_t>(); small == number)
        return fmt::format("{}", fmt::group_digits(small));
    const std::string digits = number.text();
    return fmt::format("{}.{}e{}", digits[0], digits.substr(1, 4), digits.size() - 1);
}

std::string ungrouped(const BigInteger& number) {
    return number.bitWidth() <= 64 ? number.text() : grouped(number);
}

std::string abbreviated(double number) {
    double scaled = number;
    for (const char* suffix : {"", " k", " M", " G", " T"}) {
        if (scaled < 999.5) return fmt::format("{:.3g}{}", scaled, suffix);
        scaled /= 1000;
    }
    std::string text = fmt::format("{:.3g}", number);
    std::erase(text, '+');
    return text;
}

std::string describe(Bytes bytes) {
    return grouped(bytes.count >> 20) + " MiB";
}

}  // namespace lifescope
