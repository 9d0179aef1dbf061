#include "formats/text_source.hpp"

#include <zlib.h>

#include <cstring>
#include <filesystem>
#include <utility>

#include "core/text.hpp"
#include "formats/limits.hpp"
#include "platform/streams.hpp"

namespace lifescope {

TextSource::TextSource(Pull pull)
    : pull_(std::move(pull)),
      buffer_(std::make_unique_for_overwrite<char[]>(limits::line.count)),  // NOLINT(*-avoid-c-arrays)
      unread_(buffer_.get(), 0) {}

TextSource TextSource::open(const std::string& path, const Progress& progress) {
    gzFile opened =
        path == "-" ? gzdopen(duplicate(Descriptor::standardInput), "rb") : gzopen(path.c_str(), "rbe");
    if (opened == nullptr) throw Refusal("cannot open it: {}", std::strerror(errno));
    const std::shared_ptr<gzFile_s> file(opened, gzclose_r);
    gzbuffer(opened, 1 << 17);
    std::error_code unknown;
    const auto size = static_cast<double>(std::filesystem::file_size(path, unknown));

    return TextSource([file, size, &progress](std::span<char> room) {
        const int count = gzread(file.get(), room.data(), room.size());
        int status = Z_OK;
        gzerror(file.get(), &status);
        if (status == Z_ERRNO) throw Refusal("cannot read it: {}", std::strerror(errno));
        if (status == Z_BUF_ERROR) throw Refusal("the gzip data is cut off");
        if (status != Z_OK) throw Refusal("the gzip data is damaged");
        progress.report(std::clamp(static_cast<double>(gzoffset(file.get())) / (size + 1), 0.0, 1.0));
        return Chunk{static_cast<std::size_t>(count), gzdirect(file.get()) == 0};
    });
}

TextSource TextSource::over(std::string_view text) {
    return TextSource([text](std::span<char> room) mutable {
        const std::size_t count = text.copy(room.data(), room.size());
        text.remove_prefix(count);
        return Chunk{count};
    });
}

std::size_t TextSource::unifyLineEnds(std::span<char> text) {
    if (!afterReturn_ && std::memchr(text.data(), '\r', text.size()) == nullptr) return text.size();
    std::size_t kept = 0;
    for (const char letter : text) {
        const bool secondHalf = std::exchange(afterReturn_, letter == '\r') && letter == '\n';
        if (!secondHalf) text[kept++] = afterReturn_ ? '\n' : letter;
    }
    return kept;
}

void TextSource::refill() {
    if (exhausted_) return;
    const bool first = bytesPulled_ == 0;
    std::memmove(buffer_.get(), unread_.data(), unread_.size());
    const auto room = std::span(buffer_.get(), limits::line.count).subspan(unread_.size());
    const Chunk chunk = pull_(room);
    exhausted_ = chunk.size < room.size();
    if (chunk.unpacked && Bytes{bytesPulled_} > limits::unpackedText(runs_))
        throw Refusal("it unpacks to over {} with hardly any cells, which is past the limit",
                      describe(Bytes{bytesPulled_}));
    bytesPulled_ += chunk.size;
    unread_ = {buffer_.get(), unread_.size() + unifyLineEnds(room.first(chunk.size))};
    if (first) consume(unread_, "\xEF\xBB\xBF");
}

std::span<char> TextSource::head() {
    if (bytesPulled_ == 0) refill();
    return {buffer_.get() + (unread_.data() - buffer_.get()), unread_.size()};
}

std::optional<std::string_view> TextSource::nextPiece() {
    std::size_t end = unread_.find('\n');
    while (end == npos && !exhausted_ && unread_.size() < limits::line.count) {
        refill();
        end = unread_.find('\n');
    }
    if (unread_.empty()) return std::nullopt;
    if (lineEnded_) ++lineNumber_;
    lineEnded_ = end != npos || exhausted_;
    const std::string_view piece = unread_.substr(0, end);
    unread_.remove_prefix(std::min(piece.size() + 1, unread_.size()));
    return trimmed(piece);
}

std::optional<std::string_view> TextSource::nextLine() {
    const auto line = nextPiece();
    if (inOverlongLine()) throw Refusal("the line is longer than the limit of {}", describe(limits::line));
    return line;
}

}  // namespace lifescope
