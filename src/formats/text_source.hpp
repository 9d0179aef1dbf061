#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "core/progress.hpp"

namespace lifescope {

/// The lines of a file, gzipped or not, in constant memory. Any line ending will do, and a byte-order mark
/// is dropped. A returned line is trimmed of blanks, and is valid until the next call.
class TextSource {
public:
    /// "-" is standard input.
    static TextSource open(const std::string& path, const Progress& progress);
    /// The text must outlive the source.
    static TextSource over(std::string_view text);

    /// The start of the text, as much as the longest line allowed. Only before any line is taken.
    [[nodiscard]] std::span<char> head();
    std::optional<std::string_view> nextLine();
    /// As nextLine(), but an overlong line comes in pieces instead of being refused.
    std::optional<std::string_view> nextPiece();

    /// The line last taken, or 0.
    [[nodiscard]] std::uint64_t lineNumber() const { return lineNumber_; }
    [[nodiscard]] bool inOverlongLine() const { return !lineEnded_; }
    /// Notes one more run of cells read; see limits::unpackedText().
    void credit() { ++runs_; }

private:
    struct Chunk {
        std::size_t size = 0;
        bool unpacked = false;
    };
    /// Fills the span, unless the input ends first.
    using Pull = std::function<Chunk(std::span<char>)>;

    explicit TextSource(Pull pull);
    void refill();
    std::size_t unifyLineEnds(std::span<char> text);

    Pull pull_;
    // NOLINTNEXTLINE(*-avoid-c-arrays): left uninitialised, so a small file touches little.
    std::unique_ptr<char[]> buffer_;
    std::string_view unread_;
    std::uint64_t bytesPulled_ = 0;
    std::uint64_t runs_ = 0;
    std::uint64_t lineNumber_ = 0;
    bool lineEnded_ = true;
    bool afterReturn_ = false;
    bool exhausted_ = false;
};

}  // namespace lifescope
