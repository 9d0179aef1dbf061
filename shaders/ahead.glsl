// What ahead.frag has written, for a part of the grid.

uniform usampler2DArray ahead;
uniform ivec2 aheadCorner;  // The texel of the grid that its first one stands for.
uniform ivec2 aheadSize;

uvec4 fetchAhead(ivec2 texel, int layer) {
    return textureLod(ahead, vec3((vec2(texel - aheadCorner) + 0.5) / vec2(aheadSize), layer), 0.0);
}
