// One quad over the whole viewport, for the passes that read one picture to make another.

uniform sampler2D u_source;
uniform sampler2D u_second_source;

VARYING vec2 v_uv;

#ifdef VERTEX
void main() {
  v_uv = vec2(vertex_number & 1, vertex_number >> 1) * 2.0;
  gl_Position = vec4(v_uv * 2.0 - 1.0, 0.0, 1.0);
}
#endif

#ifdef FRAGMENT
vec4 source_at(vec2 uv) {
  return read_area(u_source, u_source_area, uv);
}

vec4 second_source_at(vec2 uv) {
  return read_area(u_second_source, u_second_source_area, uv);
}
#endif
