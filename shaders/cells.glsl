// How the grid lies in its textures. See engines/gpu/texture_layout.hpp for the picture.

const int layers = 8;
const int cellsPerBlock = 128;

uniform usampler2DArray cells;
uniform ivec2 gridSize;    // In cells.
uniform ivec2 storedSize;  // In texels of one layer, with the gap.

// The sampler wraps, which makes the texture a torus. It is also the faster way in on llvmpipe, whose
// texelFetch() looks up the mipmap level lane by lane.
uvec4 fetchTexel(ivec2 texel, int layer) {
    return textureLod(cells, vec3((vec2(texel) + 0.5) / vec2(storedSize), layer), 0.0);
}

uvec4 fetchBlock(int column, int row) {
    return fetchTexel(ivec2(column, row >> 3), row & 7);
}

// The first `count` cells of a block.
uvec4 leadingCells(int count) {
    ivec4 bits = clamp((ivec4(count) + ivec4(3, 2, 1, 0)) >> 2, 0, 32);
    // In two halves, because a shift by 32 is undefined.
    return ~(uvec4(~0u) << uvec4(bits >> 1) << uvec4((bits + 1) >> 1));
}

// The cells of a column of blocks that belong to the grid rather than to the gap.
uvec4 cellsInGrid(int column) {
    return leadingCells(column < 0 ? 0 : gridSize.x - column * cellsPerBlock);
}

// GLSL 3.30 has no bitCount().
uint countCells(uvec4 block) {
    block -= (block >> 1) & 0x55555555u;
    block = (block & 0x33333333u) + ((block >> 2) & 0x33333333u);
    uvec2 nibbles = block.xy + block.zw;
    uvec2 bytes = (nibbles & 0x0F0F0F0Fu) + ((nibbles >> 4) & 0x0F0F0F0Fu);
    return ((bytes.x + bytes.y) * 0x01010101u) >> 24;
}
