// Random soups. This file is both GLSL and C++, so that a seed means the same cells on every engine.
// Each 32-bit plane of each block (see core/bits.hpp) is a hash of its place, so any part of a soup can
// be made without the rest. Changing anything here changes what users' seeds mean.

const uint oddsDigits = 16u;
const uint certainOdds = 1u << oddsDigits;
const uint goldenRatio = 0x9E3779B9u;

// A bijection that spreads every bit over the word. The multipliers are MurmurHash3's.
FUNCTION uint scramble(uint bits) {
    bits = (bits ^ (bits >> 16)) * 0x85EBCA6Bu;
    bits = (bits ^ (bits >> 13)) * 0xC2B2AE35u;
    return bits ^ (bits >> 16);
}

FUNCTION uint soupRowKey(uint seedLow, uint seedHigh, uint row) {
    return scramble(scramble(scramble(seedLow + goldenRatio) + row) ^ seedHigh);
}

// The row enters a second time so that two rows whose keys lie close are not shifted copies.
FUNCTION uint soupWordKey(uint rowKey, uint row, uint block, uint plane) {
    return scramble(rowKey + block * 4u + plane) ^ (row * goldenRatio);
}

// Takes cells that are alive with chance p to chance (p + digit) / 2, where `digit` is binary digit number
// `place` of the odds. Applied from the lowest digit up, that spells out odds / 65536.
FUNCTION uint soupDigit(uint cells, uint wordKey, uint odds, uint place) {
    uint coins = scramble(wordKey + place * goldenRatio);
    return ((odds >> place) & 1u) != 0u ? cells | coins : cells & coins;
}

// The cells before any digit. Digits below the lowest 1 would leave them dead and can be skipped, so a
// density of one half costs one round.
FUNCTION uint soupStart(uint odds) {
    return odds == certainOdds ? ~0u : 0u;
}

// Soups with a shape or a symmetry are made a cell at a time. The shape is a small map of densities, stretched
// over the soup.

// As in apgsearch: turning by a half or a quarter; a mirror, two, or two and the diagonals.
const int symmetryC1 = 0;
const int symmetryC2 = 1;
const int symmetryC4 = 2;
const int symmetryD2 = 3;
const int symmetryD4 = 4;
const int symmetryD8 = 5;

// Places on the map have this many binary digits after the point.
const int mapDigits = 19;

struct SoupAxis {
    int cells;
    int texels;
    int texelsPerCell;
};

struct SoupShape {
    uint key;
    int symmetry;
    SoupAxis across;
    SoupAxis down;
};

// What decides one cell: the texel of the map that it reads, and a number from 0 to 65535.
struct SoupLot {
    int mapX;
    int mapY;
    uint draw;
};

// Reading one texel from a place that is shaken by a texel's width gives, on average, the blend of the nearest
// two; and a soup is nothing but averages. `shake` is from 0 to 255.
FUNCTION int soupTexel(SoupAxis axis, int cell, int shake) {
    int reach = axis.texelsPerCell < (1 << mapDigits) ? (1 << mapDigits) - axis.texelsPerCell : 0;
    int texel = (cell * axis.texelsPerCell + ((axis.texelsPerCell - reach) >> 1) + shake * (reach >> 8)) >> mapDigits;
    return texel < 0 ? axis.texels - 1 : texel >= axis.texels ? 0 : texel;
}

// Cells that a symmetry makes alike are all folded onto one, and so draw the same lot.
FUNCTION SoupLot soupLotAt(SoupShape shape, int x, int y) {
    // In half cells from the middle, where folding is exact whether a side is odd or even.
    int u = 2 * x - (shape.across.cells - 1);
    int v = 2 * y - (shape.down.cells - 1);
    bool turns = shape.symmetry == symmetryC2 || shape.symmetry == symmetryC4;
    bool lowerHalf = (v != 0 ? v : u) > 0;
    u = (turns ? lowerHalf : shape.symmetry >= symmetryD2 && u > 0) ? -u : u;
    v = (turns ? lowerHalf : shape.symmetry >= symmetryD4 && v > 0) ? -v : v;
    bool quarter = shape.symmetry == symmetryC4 && u >= 0;
    bool diagonal = shape.symmetry == symmetryD8 && u > v;
    x = ((quarter || diagonal ? v : u) + shape.across.cells - 1) >> 1;
    y = ((quarter ? -u : diagonal ? u : v) + shape.down.cells - 1) >> 1;

    uint hash = scramble((scramble(shape.key + uint(y)) + uint(x)) ^ (uint(y) * goldenRatio));
    SoupLot lot;
    lot.mapX = soupTexel(shape.across, x, int((hash >> 16) & 255u));
    lot.mapY = soupTexel(shape.down, y, int(hash >> 24));
    lot.draw = hash & 65535u;
    return lot;
}

// Where the map has 255, the cell has the full odds.
FUNCTION bool soupLives(uint draw, uint odds, uint mapped) {
    return draw * 255u < odds * mapped;
}
