// From densities to light. A typical square is given more, the less of the view such squares cover: so a fresh soup
// does not glare, ash lies near black, and the last fire or the only glider is bright.

const float leastCover = 0.002;

struct Exposure {
    float ashGain;
    // The light of what is changing is c * (heatGain + c * heatContrast), for a density c.
    float heatGain;
    float heatContrast;
    float heatCover;
};

Exposure exposureIn(sampler2D texel) {
    vec4 measured = exp(texelFetch(texel, ivec2(0), 0));
    Exposure exposure;
    exposure.heatCover = min(measured.w, 1.0);
    exposure.ashGain = 0.04 * pow(measured.z, -0.47) / measured.x;
    float typicalLight = 0.125 * pow(measured.w + 0.006, -0.7);
    // Where everything is changing, only the differences show, so they are widened.
    float contrast = 0.9 * exposure.heatCover;
    exposure.heatGain = typicalLight * (1.0 - contrast) / measured.y;
    exposure.heatContrast = typicalLight * contrast / (measured.y * measured.y);
    return exposure;
}
