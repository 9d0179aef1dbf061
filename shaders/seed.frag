// Fills the grid with a soup, and the gap with dead cells.

#include "cells.glsl"
#include "soup.glsl"

uniform uint seedLow;
uniform uint seedHigh;
uniform uint odds;
uniform uint lowestDigit;

uvec4 blockAt(int column, int row) {
    uint rowKey = soupRowKey(seedLow, seedHigh, uint(row));
    uvec4 keys;
    for (int plane = 0; plane < 4; ++plane) keys[plane] = soupWordKey(rowKey, uint(row), uint(column), uint(plane));
    uvec4 block = uvec4(soupStart(odds));
    for (uint place = lowestDigit; place < oddsDigits; ++place)
        for (int plane = 0; plane < 4; ++plane) block[plane] = soupDigit(block[plane], keys[plane], odds, place);
    return row < gridSize.y ? block & cellsInGrid(column) : uvec4(0u);
}

#include "layers_out.glsl"
