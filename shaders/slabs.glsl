// A ship that tears: its lights die, fire creeps along its seams, and its slabs burn back to their decks and char.
// assets/art/breakable.h describes the map of a tear.
#ifdef FRAGMENT

struct Tear {
  float slab;
  float seam, wound; // how far off the nearest are
  float order;
  bool is_peeled;
  vec4 fine, coarse; // noise, as cells_at gives it
};

Tear tear_at(Spot spot) {
  Tear here;
  here.fine = GRAIN(spot, vec3(spot.place * 0.21, 1.7));
  here.coarse = cells_at(vec3(spot.place * 0.055, 4.1));
  vec2 waver = clamp(2.4 * here.fine.xy, -2.0, 2.0);
  Neighbours near = neighbours_at(spot, v_tear_cell, v_pages.z, spot.uv + waver / spot.size);
  vec4 winners = winners_of(near), blend = near.texels * near.weights;
  here.slab = winning_byte(near, winners, 0);
  here.seam = TEAR_RANGE * abs(dot(transpose(near.texels)[1] * near.weights, 2.0 * winners - 1.0));
  here.wound = TEAR_RANGE * blend.a;
  here.order = order_at(spot, blend.b);
  here.is_peeled = (int(winning_byte(spot.plates, winners_of(spot.plates), 2)) >> tear_number() & 1) != 0;
  return here;
}

// From 0 to 1 as the fire reaches a place.
float reached(Tear here) {
  return smoothstep(0.0, 0.3, 1.3 * v_opened - here.order);
}

#ifndef GLOWING
float vividness_of(vec3 color) {
  return 1.0 - min(min(color.r, color.g), color.b) / max(peak_of(color), 1e-3);
}

// Light is drawn as a bright tint, and paint as a grey or a deep colour.
float is_luminous(vec3 color) {
  float vividness = vividness_of(color), coolness = smoothstep(0.15, 0.35, max(color.g, color.b) - color.r);
  return smoothstep(0.9, 0.97, peak_of(color) + 0.06 * coolness) * smoothstep(0.2, 0.32, vividness) *
         max(fade(0.56, 0.68, vividness), coolness);
}

// Windows and engines are luminous themselves, or are the coloured glow around what is.
float lamps_around(Spot spot) {
  float around = 0.0;
  for (int i = 0; i < 4; i++)
    around = max(around, is_luminous(straight(read_blurred(spot, 1.8 * direction_of(0.5 * PI * float(i)), 1.5))));
  return around;
}

float lamp_at(Spot spot, vec3 color) {
  return max(is_luminous(color), DETAIL(spot.nearness, 0.0, lamps_around(spot)) * smoothstep(0.1, 0.3, vividness_of(color)));
}

// Section by section, those by a wound first. Each stutters before it goes.
void cut_power(Spot spot, Tear here, inout Surface surface) {
  const float stutter = 0.16; // of the blackout
  vec2 section = brick_at(spot.place.yx, vec2(37.0, 58.0));
  float due = 0.02 + (0.98 - stutter) * (0.4 * here.wound / TEAR_RANGE + 0.6 * cell_dice(section, 6u).x);
  float failed = saturate((v_blackout - due) / stutter);
  float is_out = v_flicker > 0.0 ? step(cell_dice(section, uint(v_flicker)).x, failed) : failed;
  float lamp = lamp_at(spot, surface.color) * is_out;
  surface.color = mix(surface.color, vec3(0.16 * luminance(surface.color)) + 0.04 * surface.color, lamp);
  surface.cover *= 1.0 - lamp * fade(0.6, 0.9, spot.texel.a); // a glow that is painted beyond the hull
}
#endif

// Paint blackens along a seam as it heats. Fire shows in the seam itself, and in the cracks that branch from it.
void strain(Spot spot, Tear here, inout Surface surface) {
  float fire = reached(here), blotches = smoothstep(0.45, 0.85, here.coarse.w);
  surface.color *= 1.0 - 0.85 * fire * exp(-here.seam / (2.0 + 6.0 * blotches));
#ifdef GLOWING
  float surge = GRAIN(spot, vec3(spot.place * 0.08, 2.5 * v_opened)).w;
  float gap = seam(max(here.seam - 0.7 * fire * fire * blotches, 0.0), 0.7 + 1.1 * fire * blotches, spot.pixel);
  float branches = seam(max(spot.map.g * MAP_RANGE - 0.45 * v_unit, 0.0), 0.55, spot.pixel) *
                   fade(0.0, 1.0, here.seam / (1.0 + 20.0 * fire * (0.25 + blotches)));
  float lasting = kind() == SPRITE_SHIP ? 1.0 : exp(-3.0 * v_age);
  surface.heat = v_burning_heat * lasting * sqrt(fire) * max(gap, 0.7 * branches) * (0.45 + 0.85 * surge);
#endif
}

// Soot spreads from the wounds. It never quite takes the far plating, unless there is a hulk's picture to turn into.
void char_plating(Spot spot, Tear here, inout Surface surface) {
  float streaks = GRAIN(spot, vec3(spot.place * vec2(0.16, 0.045), 2.9)).w;
  float distance = here.wound / TEAR_RANGE + 0.9 * (here.coarse.w - 0.65) + 0.5 * (streaks - 0.65);
  float spread = sqrt(v_charred), soot = smoothstep(0.0, 0.55, 0.75 * spread - distance) * saturate(5.0 * spread);
  float worn = smoothstep(0.0, 0.5, 2.2 * v_charred - distance) * saturate(5.0 * v_charred);
  vec3 color = mix(surface.color, vec3(luminance(surface.color)), 0.45 * worn) * (1.0 - 0.3 * worn);
  if (is_patch()) {
    surface.cover *= 1.0 - 0.5 * worn;
  } else if (v_skin_cell.z > 0.0) {
    vec4 wreck = read_picture(spot, v_skin_cell, v_pages.w, spot.uv);
    color = mix(color, straight(wreck), 0.85 * worn * wreck.a * soot);
    soot *= 1.0 - 0.5 * worn * wreck.a;
  }
  surface.color = color * mix(vec3(1.0), vec3(0.24, 0.22, 0.21), soot);
}

// The plating burns back from the tear a plate at a time, and the decks from under it.
void bare_decks(Spot spot, Tear here, inout Surface surface) {
  float parted = saturate(v_age / 0.04), gone = 1.0 - exp(-3.5 * v_age), pixel = spot.pixel;
  vec2 bent = spot.place + 4.0 * here.coarse.xy * exp(-here.seam / 5.0) + 0.2 * here.fine.xy;
  bent += v_warp * (5.0 * sin(0.19 * spot.place.yx + 6.0 * here.coarse.w) + 2.0 * here.fine.xy);
  float ragged = 2.0 + 9.0 * cell_dice(brick_at(bent, vec2(6.1, 8.3)), 0u).x + 16.0 * (1.0 - here.coarse.w) + 4.0 *
      (0.7 - here.fine.w);
  float inside = here.seam - ragged * gone;
  float crack = max(spot.map.g * MAP_RANGE - 0.5 * v_unit, 0.0);
  inside = here.is_peeled ? min(inside, -crack - 0.3) : min(inside, max(crack, here.wound - 2.0 * v_unit) + 0.3);
  float plating = is_pixel_art() ? step(0.0, inside) : saturate(inside / pixel + 0.5);
  plating = here.is_peeled ? 0.0 : mix(1.0, plating, parted);

  float reach = here.seam + 12.0 * (1.0 - gone) - 9.0 * max(0.8 - here.coarse.w, 0.0);
  Decks decks = decks_at(bent, reach, pixel);
  decks.cover = DETAIL(spot.nearness, saturate((reach - 4.0) / pixel), decks.cover);
  vec3 paint = straight(DETAIL(spot.nearness, spot.texel, read_blurred(spot, vec2(0.0), 12.0)));
  vec3 metal = mix(vec3(0.52, 0.5, 0.48), paint, 0.4) * decks.shade * (0.55 + 0.7 * here.coarse.w);
  metal *= (1.0 - 0.65 * exp(min(inside, 0.0) / 1.1)) * (1.0 - 0.85 * exp(-here.seam / 3.5)) *
      mix(0.6, 1.25, saturate(v_age));
  float lip = exp(-max(inside, 0.0) / 0.5) * parted;
  surface.color = mix(metal, surface.color * (1.0 - 0.8 * exp(-max(inside, 0.0) / 3.0) * parted) + 0.1 * lip, plating);
  float bare = is_patch() ? 0.0 : (is_pixel_art() ? step(0.5, decks.cover) : decks.cover) * parted *
      step(0.5, spot.texel.a);
  surface.cover *= mix(bare, 1.0, plating);
  surface.plating = plating;
  surface.tilt = decks.tilt * (1.0 - plating);
  surface.rim = exp(-here.seam / 3.5);
#ifdef GLOWING
  float coals = GRAIN(spot, vec3(bent * vec2(0.9, 0.6), 0.6 * v_age)).w;
  float fires = cells_at(vec3(spot.place * 0.06, 0.3 + 0.12 * v_age)).w;
  fires = smoothstep(0.5, 0.98, fires + 0.15 * exp(-1.5 * v_age) + 0.18 * exp(-here.seam / 8.0) - 0.06);
  float embers = mix(cell_dice(bent * 0.9, 8u).x * (1.7 - coals), 0.65, smoothstep(0.5, 1.5, pixel));
  float below = decks.depth * fires * (0.36 + 0.3 * embers) * (0.55 + 0.85 * here.fine.w * decks.depth) *
      (1.0 - plating);
  float edges = seam(abs(inside), 0.7, pixel) * smoothstep(0.5, 0.95, here.fine.w) * (0.35 + 0.6 * fires);
  float tips = (1.0 - plating) * exp(-here.seam / 3.0) * (0.5 + 0.7 * fires) * here.fine.w;
  surface.heat = max(surface.heat * plating, v_heat * parted * max(below, max(edges, tips)));
#endif
}

void tear(Spot spot, inout Surface surface) {
  Tear here = tear_at(spot);
#ifndef GLOWING
  cut_power(spot, here, surface);
#endif
  strain(spot, here, surface);
  if (v_slab < 0.0)
    return;
  surface.cover *= float(here.slab == v_slab);
  char_plating(spot, here, surface);
  if (kind() == SPRITE_HULK)
    bare_decks(spot, here, surface);
}

#endif
