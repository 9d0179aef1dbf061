// From the live share of a square to how strongly it is drawn. This file is both GLSL and C++.
//
// Any life at all starts well above the background, so that a lone glider shows at any zoom. The root then
// gives most of the range to the densities that Life has: 3% in ash, 10 to 20% where it is busy, and 50% in
// a fresh soup.
FUNCTION float tone(float share) {
    return share > 0.0F ? 0.24F + 0.76F * sqrt(share) : 0.0F;
}
