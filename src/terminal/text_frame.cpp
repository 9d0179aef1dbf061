#include "terminal/text_frame.hpp"

#include <utf8.h>

#include <cmath>

namespace lifescope {
namespace {

/// The density under each dot of a view.
class Dots {
public:
    explicit Dots(const RenderedView& view)
        : plan_(view.plan), image_(view.image->inMemory), hasStates_(view.rule.states > 2) {
        const Size screen = view.camera.screen();
        columns_ = texelsAlong(plan_.x, screen.width);
        rows_ = texelsAlong(plan_.y, screen.height);
    }

    [[nodiscard]] Densities at(Coordinate x, Coordinate y) const {
        if (columns_[x] < 0 || rows_[y] < 0) return {};
        const Point texel{columns_[x], rows_[y]};
        Densities own = image_[texel];
        if (hasStates_) {
            // The live cells are hot, and the rest dim.
            const int others = plan_.scale.level > 0              ? own.accent
                               : own.accent != 0 && own.live == 0 ? 255
                                                                  : 0;
            return {static_cast<Density>(own.live + divideUp(std::min(others, 255 - own.live), 5)), own.live};
        }
        if (plan_.scale.level > 0 || own.live == 0) return own;
        // Half of a glider is the same two generations on, but all of it is moving.
        const Rect around = Rect::at(texel, {1, 1}).widened({1, 1}).intersected(Rect::at({}, image_.size()));
        for (Coordinate row = around.top; row < around.bottom; ++row)
            for (Coordinate column = around.left; column < around.right; ++column)
                own.accent |= image_[{column, row}].accent;
        return own;
    }

private:
    /// -1 where there is no grid.
    [[nodiscard]] std::vector<Coordinate> texelsAlong(const FramePlan::Axis& axis, Coordinate dots) const {
        std::vector<Coordinate> texels(dots, -1);
        for (const FramePlan::Span& span : axis.spans) {
            for (Coordinate dot = span.begin; dot < span.end; ++dot) {
                const double texel =
                    span.texel + (static_cast<double>(dot - span.begin) + 0.5) / plan_.pixelsPerTexel;
                texels[dot] = std::clamp<Coordinate>(static_cast<Coordinate>(texel), 0, axis.count - 1);
            }
        }
        return texels;
    }

    const FramePlan& plan_;
    const DensityImage& image_;
    bool hasStates_;
    std::vector<Coordinate> columns_;
    std::vector<Coordinate> rows_;
};

/// Any life at all starts well above the background, so that a lone glider shows at any zoom. The root then
/// gives most of the range to the densities that Life has: 3% in ash, and 10 to 20% where it is busy.
TextFrame::Tone toneOf(int live, int changing, int dots = 1) {
    if (live == 0) return {};
    return {0.24F + 0.76F * std::sqrt(static_cast<float>(live) / static_cast<float>(255 * dots)),
            std::min(static_cast<float>(changing) / static_cast<float>(live), 1.0F)};
}

TextFrame::Tone toneOf(Densities densities) {
    return toneOf(densities.live, densities.accent);
}

TextFrame::Character brailleAt(const Dots& dots, Point place) {
    // Unicode numbers the dots down the left, down the right, and then the bottom row.
    constexpr std::array<std::array<int, 2>, 4> bitOf{{{0, 3}, {1, 4}, {2, 5}, {6, 7}}};
    // Zoomed out, nearly every dot of a soup has some life. So a character lights more of its dots the denser
    // it is, in this order; a dot with nothing else near it is always lit.
    constexpr std::array<std::array<int, 2>, 4> thresholds{{{0, 22}, {44, 8}, {14, 32}, {60, 4}}};
    unsigned lit = 0;
    unsigned living = 0;
    int total = 0;
    int changing = 0;
    for (int row = 0; row < 4; ++row) {
        for (int column = 0; column < 2; ++column) {
            const auto [density, moving] = dots.at(2 * place.x + column, 4 * place.y + row);
            changing += density > 0 ? moving : 0;
            total += density;
            living |= (density > 0 ? 1U : 0U) << bitOf[row][column];
            lit |= (density > thresholds[row][column] ? 1U : 0U) << bitOf[row][column];
        }
    }
    if (living == 0) return {};
    const int count = std::popcount(living);
    return {U'\u2800' + (count <= 2 || lit == 0 ? living : lit), toneOf(total, changing, count)};
}

TextFrame::Character blockAt(const Dots& dots, Point place, TextFrame::Shading shading) {
    const TextFrame::Tone upper = toneOf(dots.at(place.x, 2 * place.y));
    const TextFrame::Tone lower = toneOf(dots.at(place.x, 2 * place.y + 1));
    if (upper.brightness == 0) return {lower.brightness == 0 ? U' ' : U'\u2584', lower};
    if (shading == TextFrame::Shading::colour) return {U'\u2580', upper, lower};
    return {lower.brightness == 0 ? U'\u2580' : U'\u2588', upper};
}

TextFrame::Character asciiAt(const Dots& dots, Point place) {
    const Densities densities = place.x % 2 == 0 ? dots.at(place.x / 2, place.y) : Densities{};
    const Density density = densities.live;
    return {density == 0 ? U' ' : density < 16 ? U'.' : density < 64 ? U'+' : U'*', toneOf(densities)};
}

Pixels dotsPerCharacter(Glyphs glyphs) {
    return glyphs == Glyphs::braille  ? Pixels(2, 4)
           : glyphs == Glyphs::blocks ? Pixels(1, 2)
                                      : Pixels(0.5, 1);
}

Size scaled(Size size, Pixels factor) {
    const Pixels product = pixelsOf(size) * factor;
    return {static_cast<Coordinate>(product.x), static_cast<Coordinate>(product.y)};
}

}  // namespace

Size dotsIn(Size characters, Glyphs glyphs) {
    return scaled({std::max<Coordinate>(characters.width, 2), std::max<Coordinate>(characters.height, 1)},
                  dotsPerCharacter(glyphs));
}

Pixels dotAt(Point character, Glyphs glyphs) {
    return (pixelsOf({character.x, character.y}) + 0.49) * dotsPerCharacter(glyphs);
}

TextFrame::TextFrame(const RenderedView& view, Glyphs glyphs, Shading shading)
    : size_(scaled(view.camera.screen(), 1.0 / dotsPerCharacter(glyphs))) {
    const Dots dots(view);
    for (Coordinate y = 0; y < size_.height; ++y)
        for (Coordinate x = 0; x < size_.width; ++x)
            characters_.push_back(glyphs == Glyphs::braille  ? brailleAt(dots, {x, y})
                                  : glyphs == Glyphs::blocks ? blockAt(dots, {x, y}, shading)
                                                             : asciiAt(dots, {x, y}));
}

std::string TextFrame::plainText() const {
    std::string text;
    for (Coordinate y = 0; y < size_.height; ++y) {
        for (Coordinate x = 0; x < size_.width; ++x) utf8::append((*this)[{x, y}].glyph, text);
        text.erase(text.find_last_not_of(' ') + 1);
        text += '\n';
    }
    return text;
}

}  // namespace lifescope
