// Samples the densities for exposure.frag. Each fragment adds up 64 squares: their live and changing densities,
// and how many of them have any of each.

uniform sampler2D densities;
uniform vec2 imageShare;  // How much of the surface the image takes.

out vec4 sums;

void main() {
    uint first = 64u * uint(int(gl_FragCoord.y) * SIDE + int(gl_FragCoord.x));
    sums = vec4(0.0);
    for (uint index = first; index < first + 64u; ++index) {
        // Steps of 1/p and 1/p^2, for the plastic number p, spread evenly and in step with no pattern.
        vec2 place = vec2(uvec2(0xC13FA9A9u, 0x91E10DA5u) * index >> 8) / 16777216.0;
        vec2 square = textureLod(densities, place * imageShare, 0.0).ASH_AND_FIRE;
        sums += vec4(square, ceil(square));
    }
}
