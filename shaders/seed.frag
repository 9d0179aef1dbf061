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
    for (int bit = 0; bit < 32; ++bit) {
        for (int plane = 0; plane < 4; ++plane) {
            SoupLot lot = soupLotAt(shape, column * cellsPerBlock + 4 * bit + plane, row);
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

uvec4 soupAt(int column, int row) {
    uint rowKey = soupRowKey(seedLow, seedHigh, uint(row));
    uvec4 keys;
    for (int plane = 0; plane < 4; ++plane) keys[plane] = soupWordKey(rowKey, uint(row), uint(column), uint(plane));
    uvec4 block = uvec4(soupStart(odds));
    for (uint place = lowestDigit; place < oddsDigits; ++place)
        for (int plane = 0; plane < 4; ++plane) block[plane] = soupDigit(block[plane], keys[plane], odds, place);
    return block;
}

#endif

uvec4 blockAt(int column, int row) {
    return row < gridSize.y ? soupAt(column, row) & cellsInGrid(column) : uvec4(0u);
}

#include "layers_out.glsl"
