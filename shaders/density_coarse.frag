// The density of one square of 16 or more cells a side, as densityOf() in core/density.hpp defines it.

#include "cells.glsl"

uniform int level;
uniform ivec2 squareOffset;  // From a texel of the target to its square.

out float density;

void main() {
    ivec2 corner = (ivec2(gl_FragCoord.xy) + squareOffset) << level;
    ivec2 end = min(corner + (1 << level), gridSize);
    uint count = 0u;
    for (int column = corner.x >> 7; column * cellsPerBlock < end.x; ++column) {
        int left = column * cellsPerBlock;
        uvec4 inSquare = leadingCells(end.x - left) & ~leadingCells(corner.x - left);
        for (int row = corner.y; row < end.y; ++row) count += countCells(fetchBlock(column, row) & inSquare);
    }
    uint share = ((count << 8) + (1u << 2 * level) - 1u) >> 2 * level;
    density = float(share) / 255.0;
}
