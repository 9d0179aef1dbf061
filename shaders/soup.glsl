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
