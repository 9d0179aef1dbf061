#include "window/keys.hpp"

#include "core/names.hpp"

namespace lifescope {
namespace {

constexpr auto namedKeys = std::to_array<Named<SDL_Keycode>>({
    {"Space", SDLK_SPACE},
    {"Enter", SDLK_RETURN},
    {"Enter", SDLK_KP_ENTER},
    {"Tab", SDLK_TAB},
    {"Esc", SDLK_ESCAPE},
    {"Delete", SDLK_DELETE},
    {"Backspace", SDLK_BACKSPACE},
    {"Left", SDLK_LEFT},
    {"Right", SDLK_RIGHT},
    {"Up", SDLK_UP},
    {"Down", SDLK_DOWN},
    {"F1", SDLK_F1},
    {"F9", SDLK_F9},
    {"F11", SDLK_F11},
    {"F12", SDLK_F12},
});

/// What the key is on a US keyboard, for layouts whose own letters are not Latin.
SDL_Keycode byPosition(SDL_Scancode position, bool shifted) {
    if (position >= SDL_SCANCODE_A && position <= SDL_SCANCODE_Z) return SDLK_a + (position - SDL_SCANCODE_A);
    if (position == SDL_SCANCODE_LEFTBRACKET) return '[';
    if (position == SDL_SCANCODE_RIGHTBRACKET) return ']';
    if (position == SDL_SCANCODE_COMMA) return shifted ? '<' : ',';
    if (position == SDL_SCANCODE_PERIOD) return shifted ? '>' : '.';
    return SDLK_UNKNOWN;
}

bool isLetter(int code) {
    return (code >= 'a' && code <= 'z') || (code >= 'A' && code <= 'Z');
}

}  // namespace

std::string keyName(const SDL_Event& event) {
    if (event.type == SDL_TEXTINPUT) {
        const char letter = event.text.text[0];
        return letter > ' ' && letter <= '~' && !isLetter(letter) ? std::string(1, letter) : "";
    }
    const SDL_Keysym& key = event.key.keysym;
    if (event.type != SDL_KEYDOWN || (key.mod & KMOD_LALT) != 0) return "";
    const bool shifted = (key.mod & KMOD_SHIFT) != 0;
    const bool arrow =
        key.sym == SDLK_LEFT || key.sym == SDLK_RIGHT || key.sym == SDLK_UP || key.sym == SDLK_DOWN;
    if (const auto name = nameIn(namedKeys, key.sym); !name.empty())
        return std::string(arrow && shifted ? "Shift+" : "").append(name);

    const bool foreign = key.sym > '~' || key.sym == SDLK_UNKNOWN;
    const SDL_Keycode code = foreign ? byPosition(key.scancode, shifted) : key.sym;
    if (!isLetter(code))
        return foreign && code != SDLK_UNKNOWN ? std::string(1, static_cast<char>(code)) : "";
    std::string name = (key.mod & (KMOD_CTRL | KMOD_GUI)) != 0 ? "Ctrl+" : "";
    if (shifted) name += "Shift+";
    return name += static_cast<char>(code - 'a' + 'A');
}

}  // namespace lifescope
