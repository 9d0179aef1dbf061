// Lays the image over one rectangle of the screen. See afterimage.vert for why so much is done here.

#include "cover.glsl"
#include "exposure.glsl"

uniform vec2 corner;  // The place in the image of the viewport's first corner,
uniform vec4 sides;   // and the way from there along each of its sides.
uniform vec4 span;    // The first and last places that are to be drawn.
uniform vec2 imageSize;
uniform vec2 surfaceSize;
uniform vec2 earlierSize;
uniform vec4 glowLayout;  // From a place in the image to one in the glow's surface, and the last place there.
uniform float cellPixels;
uniform float gridLines;
uniform float rounding;
uniform float fade;
uniform sampler2D exposureTexel;

out vec2 place;
out vec2 surfacePlace;
out vec2 glowPlace;
flat out vec4 limits;
flat out vec2 lastCentre;
flat out vec2 texelSize;
flat out vec2 earlierTexelSize;
flat out vec2 lastGlowPlace;
flat out vec4 cellShape;  // Its width in pixels; the strength of the lines; how rounded it is; how far faded in.
flat out vec3 gains;      // As in Exposure.
flat out vec4 strengths;  // Of a still cell, a changing one, trails and the glow.

void main() {
    place = corner + mat2(sides) * coverViewport();
    limits = span;
    surfacePlace = place / surfaceSize;
    glowPlace = place * glowLayout.xy;
    lastCentre = imageSize - 0.5;
    texelSize = 1.0 / surfaceSize;
    earlierTexelSize = 1.0 / earlierSize;
    lastGlowPlace = glowLayout.zw;
    cellShape = vec4(cellPixels, gridLines, rounding, fade);

    Exposure exposure = exposureIn(exposureTexel);
    gains = vec3(exposure.ashGain, exposure.heatGain, exposure.heatContrast);
    // Single cells go from the brightness that they have among squares up to their full colours, as they grow.
    float near = smoothstep(1.0, 4.0, cellPixels);
    float calm = 1.0 - exposure.heatCover;
    float lonely = 1.0 - smoothstep(0.0, 0.02, exposure.heatCover);
    strengths = vec4(mix(min(1.5 * exposure.ashGain, 1.0), 1.0, near), mix(0.5, 1.0, calm * calm * calm) * mix(0.8, 1.0, near),
                     0.3 * calm * calm * calm, mix(0.4 + 1.2 * lonely, 0.14, near) * calm);
}
