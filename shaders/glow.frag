// One pass of a Gaussian blur of the light of what is changing. The first takes its samples from the densities.
//   FIRST   1 for that

#include "exposure.glsl"

uniform sampler2D source;
uniform sampler2D exposureTexel;
uniform vec2 sourceSize;
uniform vec2 surfaceSize;
uniform float reduction;  // The source's texels for each of ours.
uniform vec2 direction;
uniform vec2 wraps;       // 1 on an axis where the image goes all the way round a torus.

out float light;

void main() {
    const float weights[6] = float[](0.19, 0.16, 0.11, 0.07, 0.044, 0.021);
#if FIRST
    float gain = exposureIn(exposureTexel).heatGain;
#endif
    light = 0.0;
    for (int tap = -5; tap <= 5; ++tap) {
        vec2 place = (gl_FragCoord.xy + float(tap) * direction) * reduction;
        place = clamp(mix(place, mod(place, sourceSize), wraps), vec2(0.5), sourceSize - 0.5);
        vec4 texel = texture(source, place / surfaceSize);
#if FIRST
        light += weights[abs(tap)] * min(gain * texel.ASH_AND_FIRE.y, 4.0);
#else
        light += weights[abs(tap)] * texel.r;
#endif
    }
}
