// A glare is two quads: a halo with its core and rays, and the level streak that a lens would add.

VARYING vec2 v_uv;
FLAT vec3 v_light;
FLAT float v_flicker, v_rays, v_noise_place;
FLAT float v_streak; // 0 on the halo's quad

#ifdef VERTEX
void main() {
  const vec2 streak_shape = vec2(STREAK_LENGTH, 0.09);
  int glare = u_first + (quad_number() >> 1) * GLARE_TEXELS;
  bool is_streak = (quad_number() & 1) == 1;
  v_uv = quad_corner();
  v_light = glare_color(glare);
  v_flicker = glare_flicker(glare);
  v_rays = glare_rays(glare);
  v_noise_place = glare_noise_place(glare);
  v_streak = is_streak ? glare_streak(glare) : 0.0;
  vec2 half_size = glare_radius(glare) * (is_streak ? streak_shape : vec2(1.0));
  place_vertex(glare_position(glare) + v_uv * half_size, !is_streak || v_streak > 0.0);
}
#endif

#ifdef FRAGMENT
vec3 streak() {
  const vec3 coating = vec3(0.45, 0.7, 1.25); // a lens turns it blue
  float along = saturate(1.0 - abs(v_uv.x)), across = saturate(1.0 - abs(v_uv.y));
  float line = exp(-abs(v_uv.y) * 16.0 / (0.35 + along));
  return v_streak * along * along * along * (3.0 * line * mix(coating, vec3(1.0), along) + 0.12 * across * across * coating);
}

float halo() {
  float radius = length(v_uv), fade = square(saturate(1.0 - radius));
  vec2 around = v_uv / max(radius, 1e-4);
  float broad = cells_at(vec3(around * 2.1, v_noise_place)).w, fine = cells_at(vec3(around * 7.3, v_noise_place + 2.5)).w;
  float ray = square(square(saturate(broad * fine * 1.25)));
  float rays = ray * square(saturate(1.0 - radius / (0.25 + 0.75 * ray))) * 0.45 / (radius + 0.08);
  float core = 22.0 * exp(-radius * radius * 160.0);
  return fade * fade * 0.075 / (radius * radius + 0.014) + v_flicker * (core + v_rays * rays);
}

void main() {
  fragment = bounded(vec4(min(v_light * (v_streak > 0.0 ? streak() : vec3(halo())), 1e3), 0.0));
}
#endif
