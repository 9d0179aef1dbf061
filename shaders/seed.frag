// Fills the grid with a soup, and the gap with dead cells.
//   SHAPED   1 if it has a shape or a symmetry

#include "cells.glsl"
#include "soup.glsl"

uniform uint odds;

#if SHAPED

uniform SoupShape shape;
uniform sampler2D map;

uvec4 soupAt(int column, int row) {
    uvec4 block = uvec4(0u);
    for (int bit = 0; bit < bitsPerPlane; ++bit) {
        for (int plane = 0; plane < planes; ++plane) {
            SoupLot lot = soupLotAt(shape, column * cellsPerTexel + planes * bit + plane, row);
            vec2 place = (vec2(lot.mapX, lot.mapY) + 0.5) / vec2(shape.across.texels, shape.down.texels);
            block[plane] |= uint(soupLives(lot.draw, odds, uint(255.0 * textureLod(map, place, 0.0).r + 0.5))) << bit;
        }
    }
    return block;
}

#else

uniform uint seedLow;
uniform uint seedHigh;
uniform uint lowestDigit;

// Of 128 cells in four planes.
uvec4 dealtSoupAt(int column, int row) {
    uint rowKey = soupRowKey(seedLow, seedHigh, uint(row));
    uvec4 keys;
    for (int plane = 0; plane < 4; ++plane) keys[plane] = soupWordKey(rowKey, uint(row), uint(column), uint(plane));
    uvec4 block = uvec4(soupStart(odds));
    for (uint place = lowestDigit; place < oddsDigits; ++place)
        for (int plane = 0; plane < 4; ++plane) block[plane] = soupDigit(block[plane], keys[plane], odds, place);
    return block;
}

uvec4 soupAt(int column, int row) {
    if (DIGITS == 1) return dealtSoupAt(column, row);
    int first = column * cellsPerTexel;
    // Each plane's bits are moved four apart, and the planes then interleaved.
    uvec4 bits = dealtSoupAt(first >> 7, row) >> ((first & 127) >> 2) & 0xFFu;
    bits = (bits | bits << 12) & 0x000F000Fu;
    bits = (bits | bits << 6) & 0x03030303u;
    bits = (bits | bits << 3) & 0x11111111u;
    return uvec4((bits.x | bits.y << 1 | bits.z << 2 | bits.w << 3) & wholeDigit, 0u, 0u, 0u);
}

#endif

uvec4 blockAt(int column, int row) {
    return row < gridSize.y ? soupAt(column, row) & cellsInGrid(column) : uvec4(0u);
}

#include "layers_out.glsl"
