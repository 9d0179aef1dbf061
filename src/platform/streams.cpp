#include "platform/streams.hpp"

#include <fcntl.h>
#include <langinfo.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <clocale>
#include <cstring>

#include "core/refusal.hpp"
#include "core/text.hpp"

namespace lifescope {

bool writeAll(Descriptor descriptor, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t count = write(static_cast<int>(descriptor), bytes.data(), bytes.size());
        if (count < 0 && errno != EINTR) return false;
        bytes.remove_prefix(std::max<ssize_t>(count, 0));
    }
    return true;
}

void printResult(std::string_view text) {
    if (!writeAll(Descriptor::standardOutput, text))
        throw Refusal("cannot write to standard output: {}", std::strerror(errno));
}

void printMessage(std::string_view text) {
    // If standard error is gone too, there is nobody left to tell.
    std::ignore = writeAll(Descriptor::standardError, fmt::format("lifescope: {}\n", printable(text)));
}

int duplicate(Descriptor descriptor) {
    return fcntl(static_cast<int>(descriptor), F_DUPFD_CLOEXEC, 0);
}

bool namesStandardOutput(const std::filesystem::path& path) {
    return path == "-" || path == "/dev/stdout";
}

std::filesystem::path sourceOf(const std::filesystem::path& input) {
    return input == "-" ? "/dev/stdin" : input;
}

bool isTerminal(Descriptor descriptor) {
    return isatty(static_cast<int>(descriptor)) != 0;
}

std::optional<Size> terminalSize() {
    winsize size{};
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col == 0 || size.ws_row == 0)
        return std::nullopt;
    return Size{size.ws_col, size.ws_row};
}

FileStream separateKeyboard() {
    return {isTerminal(Descriptor::standardInput) ? nullptr : std::fopen("/dev/tty", "re"), std::fclose};
}

bool adoptUnicodeLocale() {
    std::setlocale(LC_CTYPE, "");
    return std::string_view(nl_langinfo(CODESET)) == "UTF-8";
}

}  // namespace lifescope
