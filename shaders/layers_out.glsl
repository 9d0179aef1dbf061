// main() for a fragment shader that makes each block on its own, with blockAt(column, row).

layout(location = 0) out uvec4 next[layers];

void main() {
    ivec2 here = ivec2(gl_FragCoord.xy);
    // GLSL 3.30 indexes outputs by constants only, but a loop keeps the program small.
    uvec4 made[layers];
    for (int layer = 0; layer < layers; ++layer) made[layer] = blockAt(here.x, here.y * layers + layer);
#define WRITE(layer) next[layer] = made[layer];
    WRITE(0) WRITE(1) WRITE(2) WRITE(3) WRITE(4) WRITE(5) WRITE(6) WRITE(7)
}
