#include "terminal/screen.hpp"

#include <utf8.h>
#include <glm/geometric.hpp>

#define NCURSES_NOMACROS
#include <ncurses.h>

namespace lifescope {
namespace {

// ncurses asks only for clicks. These are xterm's codes for the pointer's movements as well.
constexpr const char* trackPointer = "\033[?1003h";
constexpr const char* stopTracking = "\033[?1003l";

constexpr int escape = 27;
constexpr auto namedKeys = std::to_array<Named<int>>({
    {"Space", ' '},
    {"Enter", '\n'},
    {"Enter", '\r'},
    {"Enter", KEY_ENTER},
    {"Tab", '\t'},
    {"Esc", escape},
    {"Left", KEY_LEFT},
    {"Right", KEY_RIGHT},
    {"Up", KEY_UP},
    {"Down", KEY_DOWN},
    {"F1", KEY_F(1)},
    {"Ctrl+Q", 'q'},
    {"Ctrl+Q", 'Q'},
    {"Ctrl+Q", 'C' - '@'},
});

std::string keyName(int code) {
    if (const auto name = nameIn(namedKeys, code); !name.empty()) return std::string(name);
    if (code < ' ') return fmt::format("Ctrl+{:c}", code + '@');
    if (code >= 'a' && code <= 'z') return fmt::format("{:c}", code - 'a' + 'A');
    if (code >= 'A' && code <= 'Z') return fmt::format("Shift+{:c}", code);
    return code <= '~' ? fmt::format("{:c}", code) : "";
}

TerminalScreen::Input mouseInput(const MEVENT& event) {
    using Kind = TerminalScreen::Input::Kind;
    const auto has = [&](mmask_t mask) { return (event.bstate & mask) != 0; };
    TerminalScreen::Input input{.kind = Kind::move, .place = {event.x, event.y}};
    if (has(BUTTON1_PRESSED | BUTTON2_PRESSED | BUTTON3_PRESSED)) input.kind = Kind::press;
    if (has(BUTTON1_RELEASED | BUTTON2_RELEASED | BUTTON3_RELEASED)) input.kind = Kind::release;
    if (has(BUTTON4_PRESSED | BUTTON5_PRESSED)) input.kind = Kind::scroll;
    input.tool = has(BUTTON3_PRESSED) ? Tool::draw : Tool::pan;
    input.notches = has(BUTTON4_PRESSED) ? 1 : -1;
    return input;
}

/// The nearest of xterm's 256 colours: a 6x6x6 cube from 16, and 24 greys from 232.
short paletteIndex(Colour colour) {
    const Colour bytes = colour * 255.0F;
    const glm::ivec3 steps = glm::clamp(glm::round((bytes - 55.0F) / 40.0F), 0.0F, 5.0F);
    const Colour inCube = Colour(steps) * 40.0F + Colour(glm::min(steps, 1)) * 55.0F;
    const int grey = std::clamp(static_cast<int>((bytes[0] + bytes[1] + bytes[2]) / 3 - 3) / 10, 0, 23);
    const bool greyIsNearer =
        glm::distance(bytes, Colour(static_cast<float>(8 + 10 * grey))) < glm::distance(bytes, inCube);
    return static_cast<short>(greyIsNearer ? 232 + grey : 16 + 36 * steps[0] + 6 * steps[1] + steps[2]);
}

// Few enough tones that their pairs can be looked up in a table, and that most frames change few colours.
constexpr int brightnesses = 12;
constexpr int heats = 4;

int indexOf(TextFrame::Tone tone) {
    return static_cast<int>(std::lround(tone.heat * (heats - 1)) * brightnesses +
                            std::lround(tone.brightness * (brightnesses - 1)));
}

/// Ash in the theme's settled colour, and what is changing in its active one, and brighter.
Colour colourOf(int index, const Theme& theme) {
    const float brightness = static_cast<float>(index % brightnesses) / (brightnesses - 1);
    const int step = index / brightnesses;
    const float heat = static_cast<float>(step) / (heats - 1);
    return glm::mix(theme.background, glm::mix(theme.settled, theme.active, heat),
                    std::min((1.3F + 0.7F * heat) * brightness, 1.0F));
}

void put(Point place, char32_t glyph, short pair) {
    const std::array<wchar_t, 2> text{static_cast<wchar_t>(glyph), 0};
    cchar_t character{};
    setcchar(&character, text.data(), A_NORMAL, pair, nullptr);
    mvadd_wch(static_cast<int>(place.y), static_cast<int>(place.x), &character);
}

}  // namespace

TerminalScreen::TerminalScreen() : keyboard_(separateKeyboard()) {
    screen_ = newterm(nullptr, stdout, keyboard_ ? keyboard_.get() : stdin);
    if (screen_ == nullptr) throw Refusal("this terminal is not one that ncurses knows; check TERM");
    // Raw, so that Ctrl+Z undoes and Ctrl+Q quits. Ctrl+C then arrives as a key.
    raw();
    noecho();
    keypad(stdscr, true);
    curs_set(0);
    set_escdelay(30);
    start_color();
    mouseinterval(0);
    if (mousemask(ALL_MOUSE_EVENTS | REPORT_MOUSE_POSITION, nullptr) != 0) std::fputs(trackPointer, stdout);
    std::fflush(stdout);
}

TerminalScreen::~TerminalScreen() {
    if (has_mouse()) std::fputs(stopTracking, stdout);
    std::fflush(stdout);
    endwin();
    delscreen(screen_);
}

Size TerminalScreen::size() const {
    return {COLS, LINES};
}

TextFrame::Shading TerminalScreen::shading() const {
    return COLORS == 256 ? TextFrame::Shading::colour : TextFrame::Shading::none;
}

std::optional<TerminalScreen::Input> TerminalScreen::read(Seconds patience) {
    while (mouseBacklog_.empty()) {
        timeout(std::max(0, static_cast<int>(patience.count() * 1000)));
        const int code = getch();
        if (code == ERR) return std::nullopt;
        if (code != KEY_MOUSE) return Input{Input::Kind::key, keyName(code)};
        // One KEY_MOUSE may stand for several events, which come out the latest first.
        for (MEVENT event{}; getmouse(&event) == OK;) mouseBacklog_.push_back(mouseInput(event));
    }
    Input earliest = std::move(mouseBacklog_.back());
    mouseBacklog_.pop_back();
    return earliest;
}

short TerminalScreen::pairOf(Colour front, Colour behind) {
    if (shading() == TextFrame::Shading::none) return 0;
    const std::pair colours{paletteIndex(front), paletteIndex(behind)};
    const auto [place, fresh] = pairs_.try_emplace(colours, pairs_.size() + 1);
    if (fresh) init_pair(place->second, colours.first, colours.second);
    return place->second;
}

void TerminalScreen::draw(const TextFrame& frame, const Theme& theme) {
    constexpr int tones = brightnesses * heats;
    std::array<std::array<std::optional<short>, tones>, tones> known{};
    for (Coordinate y = 0; y < size().height; ++y) {
        for (Coordinate x = 0; x < size().width; ++x) {
            const auto [glyph, front, behind] =
                Rect::at({}, frame.size()).contains(Point{x, y}) ? frame[{x, y}] : TextFrame::Character{};
            // A blank takes the colours of a live cell, so that a row needs no codes between the two.
            const int frontTone = glyph == U' ' ? tones - 1 : indexOf(front);
            const int behindTone = indexOf(behind);
            auto& pair = known.at(frontTone).at(behindTone);
            if (!pair) pair = pairOf(colourOf(frontTone, theme), colourOf(behindTone, theme));
            put({x, y}, glyph, *pair);
        }
    }
}

void TerminalScreen::writeLine(Coordinate row, std::string_view text, const Theme& theme) {
    const short pair = pairOf(theme.text, glm::mix(theme.background, theme.text, 0.12F));
    std::u32string letters = utf8::utf8to32(text);
    letters.resize(size().width, U' ');
    for (Coordinate x = 0; const char32_t letter : letters)
        put({x++, row}, letter == U'\n' ? U' ' : letter, pair);
}

void TerminalScreen::present() {
    refresh();
}

}  // namespace lifescope
