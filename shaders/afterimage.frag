// Carries the recent past along with the densities. The result has a texel for each square, so it costs by the
// screen and not by the grid.
//   r, g   the live and changing densities. Of single cells, g has only the live ones, and see NEIGHBOURS
//   b      the trail: something was changing here, and it fades
//   a      youth: the same, but it fades by the generation
//
//   STATES      1 for single cells under a rule with more states. Then rgb is a cell's colour, and a is 1 if it lives
//   PAST        1 if there is a last image to carry on from
//   CELLS       1 if a texel is one cell
//   NEIGHBOURS  1 if a cell counts as changing when one beside it is. Half of a glider is the same two
//               generations on, but all of it is moving

uniform sampler2D densities;
uniform sampler2D past;
uniform sampler2D palette;

in vec2 densityPlace;
in vec2 pastPlace;
flat in vec2 halfTexel;
flat in vec2 lastPlace;
flat in vec2 pastEnd;
flat in vec2 loss;

out vec4 result;

float changingAround(vec2 side) {
    return texture(densities, min(densityPlace + side * halfTexel, lastPlace)).g;
}

void main() {
    vec2 now = texture(densities, densityPlace).rg;
    if (STATES != 0) {
        result = vec4(texelFetch(palette, ivec2(255.0 * now.g + 0.5, 0), 0).rgb, now.r);
        return;
    }
#if NEIGHBOURS
    // Each sample lies on a corner, and so takes in four cells.
    now.g = changingAround(vec2(-1, -1)) + changingAround(vec2(1, -1)) + changingAround(vec2(-1, 1)) + changingAround(vec2(1, 1));
#endif
    float moving = now.g > 0.0 ? 1.0 : 0.0;
#if CELLS
    now.g = moving *= now.r;
    vec2 marks = vec2(moving);
#else
    vec2 marks = moving * vec2(0.7 + min(2.0 * now.g, 0.3), 1.0);
#endif
#if PAST
    bool known = all(greaterThan(pastPlace, vec2(0.0))) && all(lessThan(pastPlace, pastEnd));
    if (known) marks = max(marks, texture(past, pastPlace).ba - loss);
#endif
    result = vec4(now, marks);
}
