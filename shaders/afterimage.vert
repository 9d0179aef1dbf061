// Works out all that afterimage.frag needs to be told. A software renderer reloads a uniform for every few pixels,
// at the price of a dozen multiplications, so the fragment shaders that run on every frame have none.

#include "cover.glsl"

uniform vec2 imageSize;
uniform vec2 densitiesSize;
// From a texel here to the same place in the last image, which may have been panned or on another scale.
uniform float pastScale;
uniform vec2 pastOffset;
uniform vec2 pastSize;
uniform vec2 pastSurfaceSize;
uniform vec2 fading;  // What the trail and youth lose.

out vec2 densityPlace;
out vec2 pastPlace;
flat out vec2 halfTexel;
flat out vec2 lastPlace;
flat out vec2 pastEnd;
flat out vec2 loss;

void main() {
    vec2 texel = coverViewport() * imageSize;
    densityPlace = texel / densitiesSize;
    pastPlace = (texel * pastScale + pastOffset) / pastSurfaceSize;
    halfTexel = 0.5 / densitiesSize;
    lastPlace = (imageSize - 0.5) / densitiesSize;
    pastEnd = pastSize / pastSurfaceSize;
    loss = fading;
}
