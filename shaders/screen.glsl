// One quad over the whole viewport, for the passes that read one picture to make another.

uniform sampler2D u_source;
uniform sampler2D u_second_source;

VARYING vec2 v_uv;

#ifdef VERTEX
void main() {
  v_uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
  gl_Position = vec4(v_uv * 2.0 - 1.0, 0.0, 1.0);
}
#endif
