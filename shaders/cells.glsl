// How the grid lies in its textures. See engines/gpu/texture_layout.hpp for the picture.
//   DIGITS           of a state
//   FOR_EACH_DIGIT   an unrolled loop

const int layers = 8;
const int planes = DIGITS == 1 ? 4 : 1;
const int bitsPerPlane = DIGITS > 4 ? 16 : 32;
const int cellsPerTexel = planes * bitsPerPlane;
const uint wholeDigit = ~0u >> 32 - bitsPerPlane;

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

// The first `count` cells of a texel.
uvec4 leadingCells(int count) {
    ivec4 bits = clamp(planes == 1 ? ivec4(count) : (ivec4(count) + ivec4(3, 2, 1, 0)) >> 2, 0, bitsPerPlane);
    // In two halves, because a shift by 32 is undefined.
    uvec4 mask = ~(uvec4(~0u) << uvec4(bits >> 1) << uvec4((bits + 1) >> 1));
    return bitsPerPlane == 16 ? mask | mask << 16 : mask;
}

// The cells of a column of texels that belong to the grid rather than to the gap.
uvec4 cellsInGrid(int column) {
    return leadingCells(column < 0 ? 0 : gridSize.x - column * cellsPerTexel);
}

// These two are for more than two states. Past `wholeDigit`, the bits that they give mean nothing.
uint digitOf(uvec4 block, int digit) {
    return block[digit % 4] >> digit / 4 * 16;
}

// The cells that have any digit from the first on.
uint occupiedIn(uvec4 block, int first) {
    uint cells = 0u;
    FOR_EACH_DIGIT(digit, if (digit >= first) cells |= digitOf(block, digit);)
    return cells;
}

// GLSL 3.30 has no bitCount().
uint countCells(uvec4 block) {
    block -= (block >> 1) & 0x55555555u;
    block = (block & 0x33333333u) + ((block >> 2) & 0x33333333u);
    uvec2 nibbles = block.xy + block.zw;
    uvec2 bytes = (nibbles & 0x0F0F0F0Fu) + ((nibbles >> 4) & 0x0F0F0F0Fu);
    return ((bytes.x + bytes.y) * 0x01010101u) >> 24;
}
