// Advances the grid by GENERATIONS. A fragment steps one tile, and writes one row to each layer.

#include "tile.glsl"

layout(location = 0) out uvec4 next[layers];

void main() {
    advanceTile(ivec2(gl_FragCoord.xy));
#define WRITE(layer) next[layer] = blocks[GENERATIONS + layer];
    WRITE(0) WRITE(1) WRITE(2) WRITE(3) WRITE(4) WRITE(5) WRITE(6) WRITE(7)
}
