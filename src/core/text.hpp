#pragma once

#include <charconv>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "core/big_integer.hpp"
#include "core/units.hpp"

namespace lifescope {

constexpr auto npos = std::string_view::npos;
constexpr std::string_view blanks = " \t\r\n\f\v";

constexpr bool isDigit(char letter) {
    return letter >= '0' && letter <= '9';
}

constexpr bool onlyOf(std::string_view text, std::string_view letters) {
    return text.find_first_not_of(letters) == std::string_view::npos;
}

std::string_view trimmed(std::string_view text);

/// Lower case, with no blanks: the form in which names and rules are compared.
std::string folded(std::string_view text);

/// Takes `prefix` off the front of the text, if it is there.
bool consume(std::string_view& text, std::string_view prefix);

/// Takes the text up to the first of the separators, and that separator.
std::string_view takeUntil(std::string_view& text, std::string_view separators);

/// The number that is the whole of the text, apart from blanks around it, if it is in range.
template <class Number>
std::optional<Number> parseNumber(std::string_view text) {
    text = trimmed(text);
    if (text.size() > 1 && text[1] != '-') consume(text, "+");
    Number number{};
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
    return number;
}

/// The most in a count.
constexpr int mostCountDigits = 100'000;

/// A whole number as people type one: 1000000, 1,000,000, 1e6, 2.5e6 or 2^40. Refuses anything else.
BigInteger parseCount(std::string_view text);
/// The same, with or without a minus sign.
BigInteger parseSignedCount(std::string_view text);

/// A count that must lie between these.
std::uint64_t parseCount(std::string_view text, std::uint64_t least, std::uint64_t most);

/// Text from outside, made safe for a terminal, a title or a label: valid UTF-8 with no control characters
/// but line feeds.
std::string printable(std::string_view text);

/// The start of the text, in quotes, for a message.
std::string excerpt(std::string_view text);

/// As in "1,234,567"; or from 2^64 upwards, as in "1.2345e67".
std::string grouped(const BigInteger& number);

/// The same with no commas, for a size that may be typed again.
std::string ungrouped(const BigInteger& number);
/// Three digits and a suffix, as in "1.23 M"; or past the suffixes, as in "1.23e45".
std::string abbreviated(double number);

/// As in "512 MiB".
std::string describe(Bytes bytes);

}  // namespace lifescope
