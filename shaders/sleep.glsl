// Which regions of the grid are asleep. See engines/gpu/sleep_map.hpp.

#define regionTexels ivec2(128 / cellsPerTexel, 4)
const int longestSleep = 2;

uniform sampler2D sleep;
uniform vec2 sleepSize;
uniform bool skipsSleepers;

// For how many surveys running it has been found asleep, up to `longestSleep`.
int sleepOf(ivec2 texel) {
    vec2 region = vec2(texel / regionTexels);
    return int(textureLod(sleep, (region + 0.5) / sleepSize, 0.0).r * 255.0 + 0.5);
}

bool isSkipped(ivec2 texel) {
    return skipsSleepers && sleepOf(texel) == longestSleep;
}
