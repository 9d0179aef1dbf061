#pragma once

#include <fmt/format.h>

#include <charconv>
#include <functional>

#include "core/progress.hpp"
#include "core/world.hpp"

namespace lifescope {

/// What the writers of all the formats share: it gathers text, and passes it on in large pieces.
class Writing {
public:
    using Sink = std::function<void(std::string_view)>;

    Writing(Sink sink, const Progress& progress) : sink_(std::move(sink)), progress_(progress) {}

    void write(std::string_view text) {
        buffer_.append(text);
        if (buffer_.size() >= pieceSize) flush();
    }
    template <class... Arguments>
    void print(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
        fmt::format_to(fmt::appender(buffer_), format, std::forward<Arguments>(arguments)...);
        if (buffer_.size() >= pieceSize) flush();
    }

    /// A line of them, apart by spaces. For the millions of lines of a soup, it is far quicker than print().
    void writeNumbers(std::integral auto... numbers) {
        constexpr std::size_t longestNumber = 20;
        std::array<char, sizeof...(numbers) * (longestNumber + 1)> line;
        char* end = line.data();
        for (const std::int64_t number : {static_cast<std::int64_t>(numbers)...}) {
            end = std::to_chars(end, end + longestNumber, number).ptr;
            *end++ = ' ';
        }
        end[-1] = '\n';
        write({line.data(), end});
    }
    /// Says how far the writer has got.
    void reached(Coordinate part, Coordinate whole) {
        fraction_ = static_cast<double>(part) / static_cast<double>(whole);
    }
    void flush();

    /// "#N name", "#O author" and "#C comment" lines.
    void writeTaggedNotes(const Notes& notes);
    /// For formats with only comments: "Name:" and "Author:" lines, the comments, and a "Lifescope:" line
    /// with whatever else of the world the format cannot say.
    void writeLabelledNotes(std::string_view prefix, const World& world, std::optional<Point> position);

private:
    static constexpr std::size_t pieceSize = 1 << 18;

    Sink sink_;
    const Progress& progress_;
    fmt::memory_buffer buffer_;
    double fraction_ = 0;
};

/// All that is written, in memory.
std::string textFrom(const std::function<void(Writing&)>& write);

void writeRle(Writing& out, const World& world);
/// The header and the cells alone.
void writeBareRle(Writing& out, const Pattern& cells, const Rule& rule, const Grid& grid);
void writePlaintext(Writing& out, const World& world);
void writeLife106(Writing& out, const World& world);
void writeMacrocell(Writing& out, const World& world);

}  // namespace lifescope
