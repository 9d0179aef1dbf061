// Masks the texels that are skipped. The depth test turns them away for less than the kernel could.

#include "cells.glsl"
#include "sleep.glsl"

void main() {
    gl_FragDepth = isSkipped(ivec2(gl_FragCoord.xy)) ? 0.0 : 1.0;
}
