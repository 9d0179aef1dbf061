// For every fragment shader that has no vertex shader of its own name.

#include "cover.glsl"

void main() {
    coverViewport();
}
