// Finds whether any cell of a region will be different two generations from now.

#include "tile.glsl"
#include "sleep.glsl"

uniform ivec2 seamStart;  // The first texels that have copies from across a seam.

out float changing;

void main() {
    ivec2 corner = ivec2(gl_FragCoord.xy) * regionTexels;
    ivec2 size = min(regionTexels, storedSize - corner);
    // Anything may come across a seam.
    bool found = any(greaterThan(corner + size, seamStart));
    int texels = sleepOf(corner) > 0 ? 0 : size.x * size.y;
    // In a fresh soup, the first texel settles it.
    for (int index = 0; index < texels && !found; ++index) {
        ivec2 here = corner + ivec2(index % regionTexels.x, index / regionTexels.x);
        advanceTile(here);
        uvec4 differences = uvec4(0u);
#define COMPARE(layer) differences |= fetchTexel(here + zero, layer) ^ blocks[GENERATIONS + layer];
        COMPARE(0) COMPARE(1) COMPARE(2) COMPARE(3) COMPARE(4) COMPARE(5) COMPARE(6) COMPARE(7)
        found = DIGITS == 1 ? differences != uvec4(0u) : (occupiedIn(differences, 0) & wholeDigit) != 0u;
    }
    changing = float(found);
}
