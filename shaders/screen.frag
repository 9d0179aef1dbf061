// Colours each pixel, from the densities or their afterimage. Colours are mixed as light, and squared to that from
// sRGB: a true power would cost a software renderer more than all the rest, and this is within a few percent.
//   CELLS     1 if a texel is one cell; 0 if it is a square of them
//   ALIGNED   1 if the texels' edges lie on the pixels'
//   STATES    1 if the rule has more than two. Single cells then come already coloured
//   SLANTED   1 for a hexagonal rule; HEXAGONS, if its cells are large enough to have a shape
//   ACTIVITY, LINES, ROUNDED, GLOW, TRAILS, AGE, FADE   1 for each effect
//   BACKGROUND, SETTLED, ACTIVE, PEAK, TRAIL, YOUNG, LINE   colours, as 0xRRGGBB

#define CODED(hex) (vec3(ivec3(hex) >> ivec3(16, 8, 0) & 255) / 255.0)
#define LIGHT(hex) (CODED(hex) * CODED(hex))
#define PALE (CODED(BACKGROUND).g > 0.5)

uniform sampler2D image;
uniform sampler2D earlier;
uniform sampler2D glow;
uniform vec2 tens;  // The last digit of the first texel's coordinates.

in vec2 place;
in vec2 surfacePlace;
in vec2 glowPlace;
flat in vec4 limits;
flat in vec2 lastCentre;
flat in vec2 texelSize;
flat in vec2 earlierTexelSize;
flat in vec2 lastGlowPlace;
flat in vec4 cellShape;
flat in vec3 gains;
flat in vec4 strengths;

out vec4 colour;

vec4 filtered(vec2 at) {
    at = clamp(at, vec2(0.5), lastCentre);
    vec4 now = texture(image, at * texelSize);
    return FADE != 0 ? mix(texture(earlier, at * earlierTexelSize), now, cellShape.w) : now;
}

// Light laid over a pale background darkens it, and the eye needs more of that to see as much.
vec3 over(vec3 behind, vec3 front, float amount) {
    return mix(behind, front, PALE ? sqrt(amount) : amount);
}

// How much of the pixel lies in a rounded square a little smaller than its cell.
float inRoundedCell() {
    const float radius = 0.26;
    vec2 fromCorner = max(abs(fract(place) - 0.5) - (0.46 - radius), 0.0);
    return mix(1.0, clamp((radius - length(fromCorner)) * cellShape.x + 0.5, 0.0, 1.0), cellShape.z);
}

// The centre that is nearest on the screen. In three coordinates that add up to 0, one for each pair of a
// hexagon's sides, that is a matter of rounding; and then of putting right the one that was rounded most.
vec2 hexagonAt(vec2 at) {
    vec3 exact = vec3(0.5 - at.x, at.y - 0.5, at.x - at.y);
    vec3 whole = floor(exact + 0.5);
    vec3 error = abs(whole - exact);
    float excess = whole.x + whole.y + whole.z;
    if (error.x > max(error.y, error.z)) whole.x -= excess;
    else if (error.y > error.z) whole.y -= excess;
    return vec2(0.5 - whole.x, whole.y + 0.5);
}

// The distance to its nearest side, in widths of a cell.
float depthInHexagon(vec2 fromCentre) {
    vec2 shown = abs(vec2(fromCentre.x - 0.5 * fromCentre.y, 0.866025 * fromCentre.y));
    return 0.5 - max(shown.x, 0.5 * shown.x + 0.866025 * shown.y);
}

void main() {
#if SLANTED
    vec2 owner = HEXAGONS != 0 ? hexagonAt(place) : place;
    if (any(lessThan(owner, limits.xy)) || any(greaterThanEqual(owner, limits.zw))) discard;
#endif
    vec2 edge = floor(place + 0.5);
    vec2 pixelsFromEdge = (place - edge) * cellShape.x;
#if HEXAGONS
    vec4 square = filtered(owner);
#elif ALIGNED
    vec4 square = FADE != 0 ? filtered(place) : texture(image, surfacePlace);
#elif CELLS
    // A pixel that straddles two cells takes each by the share that it covers. Moving the sample towards the
    // nearest edge by that share makes the bilinear filter do it.
    vec4 square = filtered(edge + clamp(pixelsFromEdge, -0.5, 0.5));
#else
    // One bilinear sample passes all of a texel's noise at its centre and half of it at its corner, and that
    // beats against the pixels as moire. Two, this far apart, pass nearly the same amount everywhere.
    vec4 square = 0.5 * (filtered(place - 0.3) + filtered(place + 0.3));
#endif
#if HEXAGONS
    float pixelsFromSide = depthInHexagon(place - owner) * cellShape.x;
    float shape = clamp(pixelsFromSide - 0.04 * cellShape.x + 0.4, 0.0, 1.0);
    vec2 onLine = vec2(max(1.0 - pixelsFromSide, 0.0));
#else
    float shape = ROUNDED != 0 ? inRoundedCell() : 1.0;
    // One pixel wide, along the top and left of each cell.
    vec2 onLine = max(1.0 - abs(pixelsFromEdge - 0.5), 0.0);
#endif

    vec3 light = LIGHT(BACKGROUND);
#if LINES
    float line = cellShape.y * max(onLine.x, onLine.y);
    light = mix(light, LIGHT(LINE), line);
#if !SLANTED
    // The lines at multiples of ten are heavier, for counting by.
    vec2 onTenth = onLine * step(mod(edge + tens + 0.5, 10.0), vec2(1.0));
    light = mix(light, LIGHT(SETTLED), (PALE ? 0.5 : 0.16) * cellShape.y * max(onTenth.x, onTenth.y));
#endif
    if (ROUNDED == 0 && HEXAGONS == 0) shape -= line;
#endif
#if TRAILS
    light = mix(light, LIGHT(TRAIL), square.b * square.b * square.b * strengths.z * shape);
#endif
#if GLOW
    float halo = texture(glow, min(glowPlace, lastGlowPlace)).r * strengths.w;
    light = mix(light, mix(LIGHT(SETTLED), LIGHT(ACTIVE), 0.55), halo / (1.0 + halo));
#endif
    vec3 ash = AGE != 0 ? mix(LIGHT(SETTLED), LIGHT(YOUNG), square.a * square.a) : LIGHT(SETTLED);

#if CELLS && STATES
    light = max(light + shape * (square.rgb * square.rgb - LIGHT(BACKGROUND)), 0.0);
#elif CELLS
    // Small dark cells would look washed out, if they took away only the light that they cover.
    if (PALE) square.rg *= 2.0 - square.rg;
    float hot = ACTIVITY != 0 ? square.g : square.r;
    vec2 amounts = shape * strengths.xy * vec2(square.r - hot, hot);
    light += amounts.x * (ash - light) + amounts.y * (mix(LIGHT(ACTIVE), LIGHT(PEAK), 0.12) - light);
#else
    square.rg = square.ASH_AND_FIRE;
    float ashLight = square.r * gains.x * (AGE != 0 || ACTIVITY == 0 ? 4.0 : 1.0);
    light = over(light, ACTIVITY != 0 ? ash : LIGHT(ACTIVE), min(ashLight, 1.0));
#if ACTIVITY
    // The tone curve has no top, so a fire's heart turns white gradually, as a filament does.
    float heat = square.g * (gains.y + square.g * gains.z);
    float tone = heat / (1.0 + heat);
    vec3 flame = mix(mix(LIGHT(SETTLED), LIGHT(ACTIVE), min(2.4 * tone, 1.0)), LIGHT(PEAK), max(2.2 * tone - 1.2, 0.0));
#if STATES
    // What is mostly dying is as cool as it is from close by, so that ships and their wakes part from walls.
    float warmth = tone * (1.0 + 1.1 * square.g / (square.r + square.g + 1e-6));
    flame = mix(mix(LIGHT(TRAIL), LIGHT(SETTLED), min(3.5 * warmth, 1.0)), LIGHT(ACTIVE), smoothstep(0.25, 1.0, warmth));
    flame = mix(flame, LIGHT(PEAK), clamp(1.3 * warmth - 1.15, 0.0, 1.0));
    tone *= 1.7;
#endif
    light = over(light, flame, min(1.25 * tone, 1.0));
#endif
#endif
    colour = vec4(sqrt(light), 1.0);
}
