// The baseline for `lifescope bench`: Life as it is usually first written, with a cell in each texel.

uniform sampler2D cells;

out float next;

void main() {
    vec2 texel = 1.0 / vec2(textureSize(cells, 0));
    float total = 0.0;
    for (int row = -1; row <= 1; ++row)
        for (int column = -1; column <= 1; ++column)
            total += texture(cells, (gl_FragCoord.xy + vec2(column, row)) * texel).r;
    bool alive = texture(cells, gl_FragCoord.xy * texel).r > 0.5;
    next = total == 3.0 || (alive && total == 4.0) ? 1.0 : 0.0;
}
