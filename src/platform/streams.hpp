#pragma once

#include <cstdio>
#include <filesystem>
#include <memory>
#include <optional>
#include <string_view>

#include "core/geometry.hpp"

/// The streams that the process was started with, and the terminal that they may lead to.
namespace lifescope {

/// The system's number for something that the process has open.
enum class Descriptor : int { none = -1, standardInput, standardOutput, standardError };

using FileStream = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

/// If it returns false, errno says why.
[[nodiscard]] bool writeAll(Descriptor descriptor, std::string_view bytes);

/// On standard output. Refuses if the text cannot be delivered.
void printResult(std::string_view text);
/// A line on standard error, with the program's name. The text need not be safe to show.
void printMessage(std::string_view text);

/// Another number for the same thing, for a library that closes what it is given. -1 if there is none.
[[nodiscard]] int duplicate(Descriptor descriptor);

/// Whether the path is `-`, or the system's own name for standard output.
bool namesStandardOutput(const std::filesystem::path& path);
/// A path to what reading this one would read: for `-`, wherever standard input comes from.
std::filesystem::path sourceOf(const std::filesystem::path& input);

bool isTerminal(Descriptor descriptor);
/// In characters, if standard output is a terminal that knows.
std::optional<Size> terminalSize();
/// The terminal's keyboard, if standard input is something else.
FileStream separateKeyboard();
/// Adopts the user's locale, and says whether its text is UTF-8.
bool adoptUnicodeLocale();

}  // namespace lifescope
