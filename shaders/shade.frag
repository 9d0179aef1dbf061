// Turns the density image into what the screen needs, and carries the recent past along with it. The
// result has a texel for each square, so it costs by the screen and not by the grid.
//   r  the square's tone
//   g  its tone at the last generation of the other parity
//   b  heat: it has lately differed from two generations before, which still lifes and blinkers never do
//   a  trail: the tone that it had, fading
//
//   CHANGE   how this image follows from the last

#include "tone.glsl"

#define NEW_WORLD 0
#define SAME_GENERATION 1
#define NEW_SCALE 2
#define EVEN_STEP 3
#define ODD_STEP 4

uniform sampler2D densities;
uniform sampler2D past;

in vec2 densityPlace;
in vec2 pastPlace;
flat in vec2 pastEnd;
flat in float heatForChange;

out vec4 shaded;

void main() {
    float now = tone(texture(densities, densityPlace).r);
#if CHANGE == NEW_WORLD
    // It is taken to be busy until it has been seen to be still.
    shaded = vec4(now, now, 1.0, 0.0);
#else
    bool known = all(greaterThan(pastPlace, vec2(0.0))) && all(lessThan(pastPlace, pastEnd));
    vec4 old = mix(vec4(now, now, 0.0, 0.0), texture(past, pastPlace), bvec4(known));
#if CHANGE == SAME_GENERATION
    shaded = vec4(now, old.gba);
#elif CHANGE == NEW_SCALE
    shaded = vec4(now, now, old.ba);
#else
    vec2 sameAndOther = CHANGE == ODD_STEP ? old.gr : old.rg;
    // Both subtractions are for the rounding to eight bits, which would leave a trace for ever.
    float change = abs(now - sameAndOther.x) - 0.003;
    vec2 faded = old.ba * vec2(0.93, 0.9) - 0.004;
    shaded = vec4(now, sameAndOther.y, max(faded, vec2(change * heatForChange, old.r)));
#endif
#endif
}
