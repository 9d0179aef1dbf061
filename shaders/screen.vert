// Lays the image of shade.frag over one rectangle of the screen. See shade.vert for why this is done here.

#include "cover.glsl"

uniform vec4 corners;  // The places in the image of the viewport's first corner and its last.
uniform vec2 imageSize;
uniform vec2 surfaceSize;
uniform float cellPixels;
uniform float gridLines;
uniform float lift;

out vec2 place;
out vec2 surfacePlace;
flat out vec2 lastCentre;
flat out vec2 texelSize;
flat out float pixelsPerCell;
flat out float lineStrength;
flat out float leastBrightness;

void main() {
    place = mix(corners.xy, corners.zw, coverViewport());
    surfacePlace = place / surfaceSize;
    lastCentre = imageSize - 0.5;
    texelSize = 1.0 / surfaceSize;
    pixelsPerCell = cellPixels;
    lineStrength = gridLines;
    leastBrightness = lift;
}
