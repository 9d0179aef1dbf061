#pragma once

#include <map>

#include "platform/streams.hpp"
#include "terminal/text_frame.hpp"

struct screen;

namespace lifescope {

/// The terminal, taken over through ncurses, and put back as it was when this goes.
class TerminalScreen {
public:
    struct Input {
        enum class Kind { key, press, release, move, scroll } kind = Kind::key;
        /// As the action table names it.
        std::string key;
        Point place;
        Tool tool = Tool::pan;
        double notches = 0;
    };

    TerminalScreen();
    TerminalScreen(const TerminalScreen&) = delete;
    TerminalScreen& operator=(const TerminalScreen&) = delete;
    ~TerminalScreen();

    [[nodiscard]] Size size() const;
    [[nodiscard]] TextFrame::Shading shading() const;
    std::optional<Input> read(Seconds patience);

    void draw(const TextFrame& frame, const Theme& theme);
    /// The text must be printable().
    void writeLine(Coordinate row, std::string_view text, const Theme& theme);
    /// Sends only what has changed since the last time, so that nothing flickers.
    void present();

private:
    short pairOf(Colour front, Colour behind);

    ::screen* screen_ = nullptr;
    /// The keyboard, when standard input brought the pattern.
    FileStream keyboard_;
    std::vector<Input> mouseBacklog_;
    std::map<std::pair<short, short>, short> pairs_;
};

}  // namespace lifescope
