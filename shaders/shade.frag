// Turns the density image into what the screen needs, and carries the recent past along with it. The
// result has a texel for each square, so it costs by the screen and not by the grid.
//   r  the square's tone
//   g  its tone at the last generation of the other parity
//   b  heat: it has lately differed from two generations before, which still lifes and blinkers never do
//   a  trail: the tone that it had, fading

#include "tone.glsl"

uniform sampler2D densities;
uniform sampler2D past;

// From a texel here to the same place in the last image, which may have been panned or on another scale.
uniform float pastScale;
uniform vec2 pastOffset;
uniform vec2 pastPeriod;
uniform vec2 pastSize;

uniform float unknownHeat;  // For squares that the last image did not have.
uniform float sensitivity;  // Heat for a change of tone. Zero if there is nothing to compare with.
uniform bool sameScale;
uniform bool parityFlipped;
uniform bool stepped;

out vec4 shaded;

void main() {
    float now = tone(textureLod(densities, gl_FragCoord.xy / vec2(textureSize(densities, 0)), 0.0).r);

    vec2 place = gl_FragCoord.xy * pastScale + pastOffset;
    place += pastPeriod * (step(place, vec2(0.0)) - step(pastPeriod, place));
    bool known = all(greaterThan(place, vec2(0.0))) && all(lessThan(place, pastSize));
    vec4 old = known ? textureLod(past, place / vec2(textureSize(past, 0)), 0.0) : vec4(now, now, unknownHeat, 0.0);
    if (!sameScale) old.rg = vec2(now);

    // Less a little for the rounding to eight bits.
    float change = abs(now - (parityFlipped ? old.g : old.r)) - 0.003;
    // The subtraction gets the last of it past that rounding too.
    vec2 faded = old.ba * vec2(0.93, 0.9) - 0.004;
    vec2 memory = stepped ? max(faded, vec2(change * sensitivity, old.r)) : old.ba;
    shaded = vec4(now, parityFlipped ? old.r : old.g, memory);
}
