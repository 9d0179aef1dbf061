#pragma once

#include <string>

#include "viewer/viewer.hpp"

namespace lifescope {

/// How characters stand for the camera's pixels, which in a terminal are called dots.
enum class Glyphs {
    /// 2x4 dots a character, in one colour.
    braille,
    /// 1x2, each with a colour of its own.
    blocks,
    /// A `*` in every second column.
    ascii,
};

/// The dots that fit so many characters.
Size dotsIn(Size characters, Glyphs glyphs);
/// The dot in the middle of a character.
Pixels dotAt(Point character, Glyphs glyphs);

/// The view as characters.
class TextFrame {
public:
    /// Each from 0 to 1.
    struct Tone {
        float brightness = 0;
        /// How much of its life is changing.
        float heat = 0;
    };
    struct Character {
        char32_t glyph = U' ';
        /// For the glyph, and for what is behind it.
        Tone front;
        Tone behind;
    };

    /// With colour, half blocks use it to show both of their dots.
    enum class Shading { none, colour };

    /// The image must be in memory.
    TextFrame(const RenderedView& view, Glyphs glyphs, Shading shading);

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] const Character& operator[](Point place) const {
        return characters_[place.y * size_.width + place.x];
    }
    /// In UTF-8, a line for each row, with no trailing spaces.
    [[nodiscard]] std::string plainText() const;

private:
    Size size_;
    std::vector<Character> characters_;
};

}  // namespace lifescope
