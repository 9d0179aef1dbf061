// One triangle that covers the viewport, made from the vertex numbers alone.
// Returns the vertex's place in the viewport, from (0, 0) at its first corner to (1, 1) at its last.
vec2 coverViewport() {
    vec2 place = vec2(gl_VertexID == 1 ? 2.0 : 0.0, gl_VertexID == 2 ? 2.0 : 0.0);
    gl_Position = vec4(2.0 * place - 1.0, 0.0, 1.0);
    return place;
}
