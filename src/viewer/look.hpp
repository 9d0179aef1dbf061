#pragma once

#include <glm/vec3.hpp>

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
    /// Ash that has only lately settled, when it is coloured by age.
    Colour young;
    Colour text;

    bool operator==(const Theme&) const = default;
};

// "clear" keeps to Okabe and Ito's sky blue and orange, which stay apart under every common colour blindness.
inline constexpr auto themes = std::to_array<Named<Theme>>({
    {"midnight",
     {rgb(0x090C16), rgb(0x05060C), rgb(0x4F7BE8), rgb(0x3DF2C9), rgb(0xF2FFF4), rgb(0x4A2A9C), rgb(0xFF6B8B),
      rgb(0xD5DCEC)}},
    {"ember",
     {rgb(0x110A0A), rgb(0x080505), rgb(0xB04A58), rgb(0xFF9A2E), rgb(0xFFF4C9), rgb(0x8A1F14), rgb(0xFFE08A),
      rgb(0xEDDCD2)}},
    {"phosphor",
     {rgb(0x050D08), rgb(0x020604), rgb(0x23935A), rgb(0x9BFF5C), rgb(0xF7FFE0), rgb(0x0C5A3A), rgb(0xE8D44D),
      rgb(0xCDEBD3)}},
    {"paper",
     {rgb(0xFAF6EC), rgb(0xE9E3D5), rgb(0x3B4B6B), rgb(0xD9432B), rgb(0x5E1024), rgb(0xF2BE7E), rgb(0x1F9E89),
      rgb(0x2B2A33)}},
    {"clear",
     {rgb(0x0B0B0D), rgb(0x040405), rgb(0x56B4E9), rgb(0xE69F00), rgb(0xFFF8D6), rgb(0x4A4A55), rgb(0xCC79A7),
      rgb(0xE8E8EA)}},
});

struct Effects {
    static constexpr int longestTrail = 2000;
    static constexpr int generationsOfYouth = 2000;

    bool glow = true;
    bool rounded = true;
    /// From one generation to the next, at slow speeds.
    bool fade = true;
    /// Ash is coloured by how long ago it settled.
    bool age = false;
    /// A trail lasts for so many pictures of the running world.
    int trailFrames = 24;
    /// Whether there are trails and age when a pixel has several cells, where they cost the most.
    bool zoomedOut = true;

    bool operator==(const Effects&) const = default;
};

/// What a software renderer can draw at the display's rate, and so its default.
constexpr Effects lightEffects{.glow = false, .zoomedOut = false};
constexpr Effects plainEffects{.glow = false, .rounded = false, .fade = false, .trailFrames = 0};

inline constexpr auto looks = std::to_array<Named<Effects>>({
    {"glow", {}},
    {"comets", {.trailFrames = 240}},
    {"exposure", {.trailFrames = Effects::longestTrail}},
    {"age", {.age = true, .trailFrames = 0}},
    {"light", lightEffects},
    {"plain", plainEffects},
});

/// How the cells are drawn.
struct Look {
    Theme theme = themes[0].value;
    Effects effects;
    bool gridLines = true;
    /// Whether changing cells have their own colour.
    bool activity = true;

    bool operator==(const Look&) const = default;
};

}  // namespace lifescope
