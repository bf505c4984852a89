// A glare is two quads: a halo with its core and rays, and the level streak that a lens would add.

VARYING vec2 v_uv;
FLAT vec4 v_light; // colour, and which quad this is
FLAT vec4 v_parts; // the core's flicker, rays, streak, and the rays' place in the noise

#ifdef VERTEX
void main() {
  const vec2 streak_shape = vec2(2.2, 0.09);
  int glare = u_batch.x + (quad_number() >> 1) * 3; // position and radius; colour; parts
  bool is_streak = (quad_number() & 1) == 1;
  vec4 place = frame_values(glare);
  v_uv = quad_corner();
  v_light = vec4(frame_values(glare + 1).rgb, is_streak);
  v_parts = frame_values(glare + 2);
  place_vertex(place.xy + v_uv * place.z * (is_streak ? streak_shape : vec2(1.0)), !is_streak || v_parts.z > 0.0);
}
#endif

#ifdef FRAGMENT
vec3 streak() {
  const vec3 coating = vec3(0.45, 0.7, 1.25); // a lens turns it blue
  float along = saturate(1.0 - abs(v_uv.x)), across = saturate(1.0 - abs(v_uv.y));
  float line = exp(-abs(v_uv.y) * 16.0 / (0.35 + along));
  return v_parts.z * along * along * along * (3.0 * line * mix(coating, vec3(1.0), along) + 0.12 * across * across * coating);
}

float halo() {
  float radius = length(v_uv), fade = square(saturate(1.0 - radius));
  vec2 around = v_uv / max(radius, 1e-4);
  float broad = cells_at(vec3(around * 2.1, v_parts.w)).w, fine = cells_at(vec3(around * 7.3, v_parts.w + 2.5)).w;
  float ray = square(square(saturate(broad * fine * 1.25)));
  float rays = ray * square(saturate(1.0 - radius / (0.25 + 0.75 * ray))) * 0.45 / (radius + 0.08);
  float core = 22.0 * exp(-radius * radius * 160.0);
  return fade * fade * 0.075 / (radius * radius + 0.014) + v_parts.x * (core + v_parts.y * rays);
}

void main() {
  fragment = vec4(min(v_light.rgb * (v_light.w > 0.0 ? streak() : vec3(halo())), 1e3), 0.0);
}
#endif
