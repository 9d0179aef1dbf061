// A region is asleep if none is changing within a column and two rows of it.

#include "cells.glsl"
#include "sleep.glsl"

uniform sampler2D changing;

out float surveys;

void main() {
    ivec2 here = ivec2(gl_FragCoord.xy);
    // The last row may be short, so whatever reaches over it reaches one further.
    int top = here.y < 2 ? -3 : -2;
    int bottom = here.y + 3 >= int(sleepSize.y) ? 3 : 2;
    float near = 0.0;
    for (int down = top; down <= bottom && near == 0.0; ++down)
        for (int right = -1; right <= 1; ++right)
            near += textureLod(changing, (gl_FragCoord.xy + vec2(right, down)) / sleepSize, 0.0).r;
    surveys = near > 0.0 ? 0.0 : float(min(sleepOf(here * regionTexels) + 1, longestSleep)) / 255.0;
}
