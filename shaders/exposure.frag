// Sums up meter.frag's samples in one texel, and moves the last one part of the way there. For what is live and
// what is changing, it holds the logarithms of
//   xy   the typical density of a square that has any
//   zw   the share of squares that do

#include "exposure.glsl"

uniform sampler2D meter;
uniform sampler2D last;
uniform float adaptation;
uniform float faintest;  // The density of a square with a glider in it.

out vec4 exposure;

void main() {
    vec4 sums = vec4(0.0);
    for (int index = 0; index < SIDE * SIDE; ++index) sums += texelFetch(meter, ivec2(index % SIDE, index / SIDE), 0);
    // What is too rare to have been sampled is taken to be faint, so that it is sure to show.
    const float doubt = 3.0;
    vec4 now = log(vec4((sums.xy + doubt * faintest) / (sums.zw + doubt), sums.zw / (64.0 * SIDE * SIDE) + leastCover));
    exposure = adaptation < 1.0 ? mix(texelFetch(last, ivec2(0), 0), now, adaptation) : now;
}
