#include "core/text.hpp"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>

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
        if (blanks.find(letter) == std::string_view::npos)
            result += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    return result;
}

bool consume(std::string_view& text, std::string_view prefix) {
    if (!text.starts_with(prefix)) return false;
    text.remove_prefix(prefix.size());
    return true;
}

std::string_view takeUntil(std::string_view& text, std::string_view separators) {
    const std::string_view taken = text.substr(0, text.find_first_of(separators));
    text.remove_prefix(std::min(taken.size() + 1, text.size()));
    return taken;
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
    if (const auto small = number.nearest<std::uint64_t>(); small == number)
        return fmt::format("{}", fmt::group_digits(small));
    const std::string digits = number.text();
    return fmt::format("{}.{}e{}", digits[0], digits.substr(1, 4), digits.size() - 1);
}

std::string abbreviated(double number) {
    for (const char* suffix : {"", " k", " M", " G"}) {
        if (number < 999.5) return fmt::format("{:.3g}{}", number, suffix);
        number /= 1000;
    }
    return fmt::format("{:.3g} T", number);
}

std::string describe(Bytes bytes) {
    return grouped(bytes.count >> 20) + " MiB";
}

}  // namespace lifescope
