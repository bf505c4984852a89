// Adds each blast's light to the small map that ships, wreckage and smoke are lit by.

VARYING vec2 v_uv;
FLAT vec3 v_light;

#ifdef VERTEX
void main() {
  int light = u_first + quad_number() * LIGHT_TEXELS;
  v_uv = quad_corner();
  v_light = light_color(light);
  place_vertex(light_position(light) + v_uv * light_radius(light), true);
}
#endif

#ifdef FRAGMENT
void main() {
  float reach = dot(v_uv, v_uv);
  fragment = bounded(vec4(v_light * square(saturate(1.0 - reach)) / (1.0 + 5.0 * reach), 0.0));
}
#endif
