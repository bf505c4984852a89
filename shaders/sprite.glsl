// Ships and wreckage. Their colour goes straight to the host's target. With GLOWING, the same quads give the light of
// their cracks and hot edges to the effects pass instead; and with u_in_front too, they hide the fire that is behind them.
#ifdef VERTEX

void pass_on(int sprite) {
  v_cell = sprite_cell(sprite);
  v_tint = sprite_tint(sprite);
  v_unit = sprite_map_unit(sprite);
  v_age = sprite_age(sprite);
  v_shard = sprite_shard(sprite);
#ifdef GLOWING
  v_glow = vec4(sprite_glow(sprite), sprite_glint(sprite));
  v_in_front = sprite_in_front(sprite);
#endif
#ifdef SHEETS
  v_map_cell = v_cell;
  v_pixel = 1.0 / max(sprite_unit(sprite), 1e-9);
  v_pages = vec4(sprite_page(sprite));
  v_switches = int(sprite_is_pixel_art(sprite)) << 4;
#else
  v_map_cell = sprite_map_cell(sprite);
  v_tear_cell = sprite_tear_cell(sprite);
  v_skin_cell = sprite_skin_cell(sprite);
  v_pages = vec4(sprite_page(sprite), sprite_map_page(sprite), sprite_tear_page(sprite), sprite_skin_page(sprite));
  v_switches = sprite_kind(sprite) | int(sprite_is_pixel_art(sprite)) << 4 | int(sprite_is_patch(sprite)) << 5 |
               (sprite_tear(sprite) + 1) << 6 | sprite_chip(sprite) << 10 | sprite_damage(sprite) << 18;
  v_slab = sprite_slab(sprite);
  v_half_width = sprite_half_width(sprite);
  v_burnt = sprite_burnt(sprite);
  v_charred = sprite_charred(sprite);
  v_warp = sprite_warp(sprite);
  v_opened = sprite_opened(sprite);
  v_shot = sprite_shot(sprite);
#ifdef DAMAGED
  v_damage_grid = sprite_damage_grid(sprite);
#endif
#ifdef GLOWING
  v_heat = sprite_heat(sprite);
  v_burning_heat = sprite_burning_heat(sprite);
  v_ramp_row = sprite_ramp_row(sprite);
  v_cooled = sprite_cooled(sprite);
  v_clock = sprite_clock(sprite);
  v_embers = sprite_embers(sprite);
#else
  v_normal_cell = sprite_normal_cell(sprite);
  v_normal_page = sprite_normal_page(sprite);
  v_normal_turn = sprite_normal_turn(sprite);
  v_blackout = sprite_blackout(sprite);
  v_flicker = sprite_flicker(sprite);
#endif
#endif
}

void main() {
#ifdef SHEETS
  int sprite = u_first + quad_number() * SHEET_TEXELS;
  vec4 part = vec4(0.0, 0.0, 1.0, 1.0);
#else
  int sprite = u_first + quad_number() * SPRITE_TEXELS;
  vec4 part = sprite_part(sprite);
#endif
  mat2 sides = sprite_half_sides(sprite);
  pass_on(sprite);

  // A pixel more on each side, in which its edge fades.
  v_corner = quad_corner() * (1.0 + 1.0 / max(vec2(length(sides[0]), length(sides[1])), 0.05));
  v_uv = mix(part.xy, part.zw, 0.5 + 0.5 * v_corner);
  v_position = sprite_center(sprite) + v_corner.x * sides[0] + v_corner.y * sides[1];
#ifdef GLOWING
  v_backlight = on_metal(blast_light(v_position));
  place_vertex(v_position, u_in_front ? v_in_front > 0.0 : sprite_is_in_glow_pass(sprite));
#else
  place_vertex(v_position, true);
#endif
}

#endif
#ifdef FRAGMENT

// The piece of a sheet that burns does so in its dark parts, and one that comes near shows its embers.
void burn_debris(Spot spot, inout Surface surface) {
#ifdef GLOWING
  float shade = luminance(surface.color), embers = GRAIN(spot, vec3(5.0 * spot.uv, 0.7 * v_age + v_shard)).w;
  float share = mix(0.15 + square(square(1.0 - shade)), 1.5 * square(fade(0.4, 0.68, embers)), v_in_front);
  surface.light = v_glow.rgb * share + v_glow.a * square(shade * shade) * vec3(1.0, 0.93, 0.82);
#endif
}

// A patch of damage lies on the plating, and so goes with it.
void lay_patch(Spot spot, inout Surface surface) {
  vec4 damage = read_picture(spot, v_skin_cell, v_pages.w, spot.uv);
  surface.color = straight(damage);
  surface.cover *= damage.a * (1.0 - smoothstep(0.55, 1.0, length(v_corner * v_corner)));
}

Surface surface_at(Spot spot) {
  vec2 inset = min(v_uv, 1.0 - v_uv) / max(fwidth(v_uv), 1e-9);
  float within = is_pixel_art() ? step(0.0, min(inset.x, inset.y)) : saturate(min(inset.x, inset.y) + 0.5);
  Surface surface = Surface(straight(spot.texel), spot.texel.a * v_tint.a * within, 0.0, vec3(0.0), 1.0, vec2(0.0),
      0.0);
#ifdef SHEETS
  burn_debris(spot, surface);
#else
#ifndef GLOWING
  if (is_patch())
    lay_patch(spot, surface);
#endif
#ifdef TORN
  if (tear_number() >= 0)
    tear(spot, surface);
#endif
  if (kind() == SPRITE_SHARD || tear_number() < 0)
    shatter(spot, surface);
#endif
#ifdef DAMAGED
  if (damage_number() > 0)
    wound(spot, surface);
#endif
  return surface;
}

void main() {
  Spot spot = spot_here();
  Surface surface = surface_at(spot);
#ifdef GLOWING
  // A share of a very bright pixel is still white, so at an edge the light falls off faster than the cover.
#ifndef SHEETS
  surface.light += heat_light(v_ramp_row, surface.heat);
#endif
  fragment = vec4(surface.light * surface.cover, 1.0) * surface.cover;
  if (u_in_front) {
    fragment = backlit(spot, surface, fragment) * v_in_front;
    fragment.rgb *= float(u_paint != PAINT_ALONE);
  }
  fragment = bounded(fragment);
#else
  vec3 color = raked(spot, surface, surface.color * v_tint.rgb);
  fragment = vec4(u_decode ? decode_srgb(color) : color, 1.0) * surface.cover;
#endif
}

#endif
