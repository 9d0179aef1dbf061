// Colours each pixel from the image of shade.frag.
//   CELLS     1 if a texel is one cell, at least a pixel wide; 0 if it is a square of them
//   ALIGNED   1 if the texels' edges lie on the pixels'
//   FAR       1 if a square is so large that the changes in it cancel out
//   LINES, ACTIVITY   1 to draw grid lines, and to colour by heat
//   BACKGROUND, SETTLED, ACTIVE, PEAK, TRAIL, LINE   colours, as 0xRRGGBB

#include "tone.glsl"

#define RGB(hex) (vec3(ivec3(hex) >> ivec3(16, 8, 0) & 255) / 255.0)

uniform sampler2D shaded;

in vec2 place;
in vec2 surfacePlace;
flat in vec2 lastCentre;
flat in vec2 texelSize;
flat in float pixelsPerCell;
flat in float lineStrength;
flat in float leastBrightness;  // Of any life at all, even where the filter has spread it thin.

out vec4 colour;

vec4 filtered(vec2 at) {
    return texture(shaded, clamp(at, vec2(0.5), lastCentre) * texelSize);
}

void main() {
    vec2 edge = floor(place + 0.5);
    vec2 pixelsFromEdge = (place - edge) * pixelsPerCell;
#if ALIGNED
    vec4 cell = texture(shaded, surfacePlace);
#elif CELLS
    // A pixel that straddles two cells takes each by the share that it covers. Moving the sample towards the
    // nearest edge by that share makes the bilinear filter do it.
    vec4 cell = filtered(edge + clamp(pixelsFromEdge, -0.5, 0.5));
#else
    // One bilinear sample passes all of a texel's noise at its centre and half of it at its corner, and that
    // beats against the pixels as moire. Two, this far apart, pass nearly the same amount everywhere.
    vec4 cell = 0.5 * (filtered(place - 0.3) + filtered(place + 0.3));
#endif

    float heat = ACTIVITY != 0 ? cell.b : 1.0;
    // From far off only density tells weather from ash: Life settles at 3%, and is busy from twice that.
    if (FAR != 0) heat = max(heat, smoothstep(tone(0.035), tone(0.17), cell.r));
    float crowding = CELLS != 0 ? 0.25 : clamp(2.4 * cell.r - 1.2, 0.0, 1.0);
    float brightness = CELLS != 0 ? cell.r : min(cell.r * (1.15 + 0.65 * heat), 1.0);
    if (CELLS == 0) brightness = max(brightness, min(5.0 * cell.r, 1.0) * leastBrightness);
    vec3 life = mix(RGB(SETTLED), mix(RGB(ACTIVE), RGB(PEAK), crowding), heat);
    vec3 result = mix(mix(RGB(BACKGROUND), RGB(TRAIL), cell.a), life, brightness);

#if LINES
    // One pixel wide, along the top and left of each cell.
    vec2 onLine = max(1.0 - abs(pixelsFromEdge - 0.5), 0.0);
    result = mix(result, RGB(LINE), lineStrength * max(onLine.x, onLine.y));
#endif
    colour = vec4(result, 1.0);
}
