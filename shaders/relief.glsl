// The light of blasts on plating: raked across its relief from their own side, or from behind it.

// Orange that is added to grey makes salmon, so the middle channel is raised, which makes gold.
vec3 on_metal(vec3 blast) {
  float low = min(min(blast.r, blast.g), blast.b), range = peak_of(blast) - low;
  return low + range * pow(max((blast - low) / max(range, 1e-6), 1e-20), vec3(0.68));
}

#ifdef FRAGMENT

// In hull space, up the slope of the light map. It is shorter than 1 where the light is overhead.
vec2 way_to_light(Spot spot, vec3 blast) {
  const float overhead = 0.005; // the share by which such light changes in a unit, at most
  float reach = 3.0 / (u_light_map_area.y * abs(u_to_clip.y));
  vec2 across = vec2(reach, 0.0), down = vec2(0.0, reach);
  vec2 slope = vec2(peak_of(blast_light(v_position + across)) - peak_of(blast_light(v_position - across)),
                    peak_of(blast_light(v_position + down)) - peak_of(blast_light(v_position - down)));
  slope = slope * spot.to_screen / (2.0 * reach * max(peak_of(blast), 1e-4));
  return slope * inversesqrt(dot(slope, slope) + overhead * overhead);
}

// What is pale stands proud, and what is clear is far below.
float height_at(Spot spot, vec2 offset, float width) {
  vec4 texel = read_blurred(spot, offset, width);
  vec2 beyond = abs(spot.uv + offset / spot.size - 0.5);
  return max(beyond.x, beyond.y) > 0.5 ? 0.0 : 0.45 * texel.a + luminance(texel.rgb);
}

#ifdef GLOWING
// The effects' canvas keeps its alpha, so this leaves a hole that is as dark as the fire was thick. A little of the fire
// is let through, in its own colour: at the edges as a rim, and elsewhere just enough to show the plating. The
// light of blasts wraps round it likewise.
vec4 backlit(Spot spot, Surface surface, vec4 drawn) {
  float rim = max(surface.rim, 2.0 * (1.0 - DETAIL(spot.nearness, spot.texel, read_blurred(spot, vec2(0.0), 4.0)).a));
  vec2 inset = min(spot.place, spot.size - spot.place); // the blur stops at the picture's edge
  rim = max(rim, 1.0 - min(inset.x, inset.y) / (2.0 + spot.pixel));
  float shade = luminance(surface.color);
  rim = square(saturate(rim));
  vec3 caught = DETAIL(spot.nearness, v_backlight, on_metal(blast_light(v_position))) * v_tint.rgb * shade * (0.3 * rim + 0.015 * shade);
  return vec4(drawn.rgb + caught * drawn.a, drawn.a * (1.0 - 0.09 * shade * shade - 0.6 * rim));
}
#endif

#ifndef GLOWING
// How far the plating leans towards the light, from about -1 to 1.
float facing(Spot spot, vec2 way) {
#ifndef SHEETS
  if (v_normal_cell.z > 0.0) {
    vec2 normal = 2.0 * straight(read_picture(spot, v_normal_cell, v_normal_page, spot.uv)).xy - 1.0;
    return 1.6 * dot(normal * vec2(1.0, -1.0), rotate(way, direction_of(v_normal_turn)));
  }
#endif
  float fine = max(0.7 * spot.size.x / v_cell.z, 0.7 * spot.pixel);
  return 1.5 * (height_at(spot, -fine * way, 0.0) - height_at(spot, fine * way, 0.0)) +
         1.5 * (height_at(spot, -2.5 * way, 3.0) - height_at(spot, 2.5 * way, 3.0)) +
         0.9 * (height_at(spot, -9.0 * way, 14.0) - height_at(spot, 9.0 * way, 14.0));
}

// With no light near, the colour is left exactly alone. Under a strong one the eye adapts, so what faces away is darker.
vec3 raked(Spot spot, Surface surface, vec3 color) {
  vec3 blast = blast_light(v_position);
  float strength = peak_of(blast);
  if (strength <= 0.0)
    return color;
  vec2 way = DETAIL(spot.nearness, vec2(0.0), way_to_light(spot, blast));
  float lean = DETAIL(spot.nearness, 0.0, facing(spot, way)) * mix(0.4, 1.0, surface.plating) + dot(surface.tilt, way);
  float caught = max(DETAIL(spot.nearness, 0.6, mix(1.0, 0.4, dot(way, way))) + 1.5 * lean, 0.0);
  vec3 paint = color * color, light = on_metal(blast) * (1.6 * caught * caught / (0.4 + caught));
  vec3 kept = paint / (1.0 + 1.6 * strength);
  return sqrt(kept + (1.0 - kept) * (1.0 - exp(-light * (paint + 0.02 * square(saturate(lean))) * 1.5)));
}
#endif

#endif
