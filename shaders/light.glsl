// Adds each blast's light to the small map that ships, wreckage and smoke are lit by.

VARYING vec2 v_uv;
FLAT vec3 v_light;

#ifdef VERTEX
void main() {
  int light = u_batch.x + quad_number() * 2; // position and radius; colour
  vec4 place = frame_values(light);
  v_uv = quad_corner();
  v_light = frame_values(light + 1).rgb;
  place_vertex(place.xy + v_uv * place.z, true);
}
#endif

#ifdef FRAGMENT
void main() {
  float reach = dot(v_uv, v_uv);
  fragment = vec4(v_light * square(saturate(1.0 - reach)) / (1.0 + 5.0 * reach), 0.0);
}
#endif
