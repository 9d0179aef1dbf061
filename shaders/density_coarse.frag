// The densities of one square of 16 or more cells a side, as densityOf() in core/density.hpp defines them,
// from the counts of its 8x8 squares.

#include "cells.glsl"
#include "ahead.glsl"

uniform int level;
uniform ivec2 squareOffset;  // From a texel of the target to its square.

out vec2 densities;

// The bytes of a texel's first `count` squares.
uvec4 leadingSquares(int count) {
    uvec4 halfBits = uvec4(clamp((ivec4(count) + ivec4(3, 2, 1, 0)) >> 2, 0, 4) * 4);
    return ~(uvec4(~0u) << halfBits << halfBits);
}

uint sumOfBytes(uvec4 bytes) {
    uvec4 halves = (bytes & 0x00FF00FFu) + (bytes >> 8 & 0x00FF00FFu);
    return (halves.x + halves.y + halves.z + halves.w) * 0x00010001u >> 16;
}

void main() {
    // In 8x8 squares.
    ivec2 corner = (ivec2(gl_FragCoord.xy) + squareOffset) << (level - 3);
    ivec2 end = min(corner + (1 << (level - 3)), (gridSize + 7) >> 3);
    uvec2 counts = uvec2(0u);
    for (int column = corner.x >> 4; 16 * column < end.x; ++column) {
        uvec4 inSquare = leadingSquares(end.x - 16 * column) & ~leadingSquares(corner.x - 16 * column);
        for (int row = corner.y; row < end.y; ++row)
            counts += uvec2(sumOfBytes(fetchAhead(ivec2(column, row), 0) & inSquare),
                            sumOfBytes(fetchAhead(ivec2(column, row), 1) & inSquare));
    }
    densities = vec2(((counts << 8) + (1u << 2 * level) - 1u) >> 2 * level) / 255.0;
}
