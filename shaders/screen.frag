// Colours each pixel from the image of shade.frag. FramePlan in viewer/frame_plan.hpp explains the mapping.
//   CLOSE_UP   1 if the texels are cells, at least a pixel wide

uniform sampler2D shaded;
uniform vec2 imageSize;
uniform vec2 rowOrder;  // y = rowOrder.x + rowOrder.y * gl_FragCoord.y
uniform float squaresPerPixel;
uniform vec2 start;
uniform vec2 seam;
uniform vec2 perPeriod;
uniform vec2 jump;
uniform vec4 gridPixels;  // Left, top, right, bottom.
uniform float outsideFade;
uniform float lineStrength;

uniform vec3 background;
uniform vec3 backdrop;
uniform vec3 settled;
uniform vec3 lively;
uniform vec3 peak;
uniform vec3 trail;
uniform vec3 line;
uniform vec2 heatRange;  // A cell's heat is x + y * its own, so that the colouring can be turned off.

out vec4 colour;

vec4 sampleAt(vec2 place) {
    return textureLod(shaded, clamp(place, vec2(0.5), imageSize - 0.5) / vec2(textureSize(shaded, 0)), 0.0);
}

void main() {
    vec2 pixel = vec2(gl_FragCoord.x, rowOrder.x + rowOrder.y * gl_FragCoord.y);
    vec2 place = start + pixel * squaresPerPixel;
    place += jump * (floor((place - seam) * perPeriod) + 1.0);

#if CLOSE_UP
    // A pixel that straddles two cells takes each by the share that it covers. Moving the sample towards the
    // nearest edge by that share makes the bilinear filter do it.
    vec2 edge = floor(place + 0.5);
    vec2 pixelsFromEdge = (place - edge) / squaresPerPixel;
    vec4 cell = sampleAt(edge + clamp(pixelsFromEdge, -0.5, 0.5));
    float brightness = cell.r;
    float crowding = 0.3;
#else
    // One bilinear sample passes all of a texel's noise at its centre and half of it at its corner, and that
    // beats against the pixels as moire. Two, this far apart, pass the same amount everywhere, within 3%.
    vec4 cell = 0.5 * (sampleAt(place - 0.3) + sampleAt(place + 0.3));
    float brightness = min(1.5 * cell.r, 1.0);
    float crowding = smoothstep(0.5, 1.0, cell.r);
#endif

    float heat = heatRange.x + heatRange.y * cell.b;
    vec3 life = mix(settled, mix(lively, peak, crowding * heat), heat);
    vec3 result = mix(mix(background, trail, cell.a), life, brightness);

#if CLOSE_UP
    // One pixel wide, along the top and left of each cell.
    vec2 onLine = max(1.0 - abs(pixelsFromEdge - 0.5), 0.0);
    result = mix(result, line, lineStrength * max(onLine.x, onLine.y));
#endif

    bool inGrid = all(greaterThan(pixel, gridPixels.xy)) && all(lessThan(pixel, gridPixels.zw));
    colour = vec4(mix(result, backdrop, inGrid ? 0.0 : outsideFade), 1.0);
}
