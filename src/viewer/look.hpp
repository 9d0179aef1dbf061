#pragma once

#include <glm/vec3.hpp>

#include "core/density.hpp"
#include "core/names.hpp"

namespace lifescope {

/// In sRGB, from 0 to 1.
using Colour = glm::vec3;

constexpr Colour rgb(unsigned hex) {
    return Colour(hex >> 16 & 0xFF, hex >> 8 & 0xFF, hex & 0xFF) / 255.0F;
}

struct Theme {
    Colour background;
    /// Beyond a grid's edge, and behind panels.
    Colour backdrop;
    /// Cells that are still or have period 2.
    Colour settled;
    /// Cells that are changing, and the thickest crowds of them.
    Colour active;
    Colour peak;
    Colour trail;
    Colour text;

    bool operator==(const Theme&) const = default;
};

// "clear" keeps to Okabe and Ito's sky blue and orange, which stay apart under every common colour blindness.
inline constexpr auto themes = std::to_array<Named<Theme>>({
    {"midnight",
     {rgb(0x090C16), rgb(0x05060C), rgb(0x4F7BE8), rgb(0x3DF2C9), rgb(0xF2FFF4), rgb(0x4A2A9C),
      rgb(0xD5DCEC)}},
    {"ember",
     {rgb(0x110A0A), rgb(0x080505), rgb(0xB04A58), rgb(0xFF9A2E), rgb(0xFFF4C9), rgb(0x8A1F14),
      rgb(0xEDDCD2)}},
    {"phosphor",
     {rgb(0x050D08), rgb(0x020604), rgb(0x23935A), rgb(0x9BFF5C), rgb(0xF7FFE0), rgb(0x0C5A3A),
      rgb(0xCDEBD3)}},
    {"paper",
     {rgb(0xFAF6EC), rgb(0xE9E3D5), rgb(0x3B4B6B), rgb(0xD9432B), rgb(0x5E1024), rgb(0xF2BE7E),
      rgb(0x2B2A33)}},
    {"clear",
     {rgb(0x0B0B0D), rgb(0x040405), rgb(0x56B4E9), rgb(0xE69F00), rgb(0xFFF8D6), rgb(0x4A4A55),
      rgb(0xE8E8EA)}},
});

/// How the cells are drawn.
struct Look {
    Theme theme = themes[0].value;
    bool gridLines = true;
    bool trails = true;
    /// Whether changing cells have their own colour.
    bool activity = true;

    bool operator==(const Look&) const = default;
};

/// From 0 to 1: how strongly a square of this density is drawn. shaders/tone.glsl has the curve.
float toneOf(Density density);

}  // namespace lifescope
