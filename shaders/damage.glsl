// What hits have done: soot, dents, holes down to the decks, and gaps. world/damage.h describes the map, which is coarse,
// so noise and the plates' own joints give each edge its detail.
#if defined(FRAGMENT) && defined(DAMAGED)

uniform sampler2D u_damage;

struct Damage {
  float soot, depth, heat;
  float inside; // how far from a gap, or within a chip, in units; it stops at about 2
  vec2 slope;   // of the depth, in a unit
  float blur;   // 1 when the ship is so small that fine noise would only sparkle
  vec4 fine, coarse;
};

vec4 damage_texel(vec2 cell) {
  const int across = TEXTURE_SIDE / DAMAGE_SIDE;
  int index = damage_number() - 1;
  ivec2 corner = ivec2(index % across, index / across) * DAMAGE_SIDE;
  return texelFetch(u_damage, corner + clamp(ivec2(cell), 0, DAMAGE_SIDE - 1), 0);
}

Damage damage_at(Spot spot) {
  Damage here;
  here.blur = smoothstep(1.2, 3.5, spot.pixel);
  here.fine = mix(cells_at(vec3(spot.place * 0.3, 1.7)), vec4(0.0, 0.0, 0.0, 0.7), here.blur);
  here.coarse = cells_at(vec3(spot.place * 0.085, 4.1));
  vec2 waver = clamp(1.3 * here.fine.xy + 1.5 * here.coarse.xy, -1.8, 1.8), density = v_damage_grid.zw / spot.size;
  vec2 place = v_damage_grid.xy + (spot.place + waver) * density - 0.5, base = floor(place), f = place - base;
  mat4 texels = mat4(damage_texel(base), damage_texel(base + vec2(1.0, 0.0)), damage_texel(base + vec2(0.0, 1.0)),
                     damage_texel(base + 1.0));
  Neighbours near = Neighbours(texels, vec4((1.0 - f.x) * (1.0 - f.y), f.x * (1.0 - f.y), (1.0 - f.x) * f.y, f.x * f.y));
  vec4 blend = texels * near.weights, depths = transpose(texels)[2];
  here.soot = blend.g;
  here.depth = blend.b;
  here.heat = blend.a;
  here.inside = 4.0 * (dot(vec4(equal(bytes_of(near, 0), vec4(chip_label()))), near.weights) - 0.5);
  here.slope = density * vec2(mix(depths.y - depths.x, depths.w - depths.z, f.y),
                              mix(depths.z - depths.x, depths.w - depths.y, f.x));
  return here;
}

float coverage(float inside, float pixel) {
  return is_pixel_art() ? step(0.0, inside) : saturate(inside / pixel + 0.5);
}

// Paint browns and then blackens, and shrapnel pits it. In a dent it has flaked off the metal, which is lit from the top
// left.
vec3 scorched(Spot spot, vec3 color, Damage here) {
  float soot = saturate(here.soot * (1.95 - 1.0 * here.coarse.w - 0.35 * here.fine.w));
  color = mix(color, vec3(luminance(color)), 0.6 * soot);
  color *= mix(vec3(1.0), vec3(0.78, 0.7, 0.62), smoothstep(0.0, 0.4, soot)) *
           mix(1.0, 0.42, smoothstep(0.2, 0.95, soot));
  float pock = smoothstep(0.0, 0.05, here.fine.w + 0.22 * min(here.soot, 0.5) * here.coarse.w - 1.0);
  float dent = smoothstep(0.1, 0.14, here.depth + 0.3 * (here.fine.w - 0.9) + 0.25 * (0.7 - here.coarse.w)) *
               smoothstep(0.02, 0.1, here.depth);
  float lean = dot(16.0 * here.slope + 0.6 * here.fine.xy, vec2(-0.6, -0.8));
  float pit = smoothstep(0.22, 0.3, here.depth + 0.15 * (here.fine.w - 0.7));
  vec3 metal = vec3(0.36, 0.35, 0.34) * clamp(0.8 + 1.2 * lean, 0.2, 2.1) * (1.0 - 0.8 * pit);
  return mix(color * (1.0 - 0.75 * pock * smoothstep(0.03, 0.15, here.soot)), metal, 0.8 * dent);
}

void wound(Spot spot, inout Surface surface) {
  Damage here = damage_at(spot);
  float pixel = spot.pixel, is_chip = step(0.5, chip_label());
  vec2 bent = spot.place + 1.2 * here.coarse.xy + 0.2 * here.fine.xy;
  bent += v_warp * (5.0 * sin(0.19 * spot.place.yx + 6.0 * here.coarse.w) + 2.0 * here.fine.xy);

  // The plating goes a plate at a time, and splits along the cracks that it would shatter by.
  float toughness = mix(cell_dice(brick_at(bent, vec2(5.7, 7.9)), 9u).x, 0.5, 0.6 * here.blur);
  float crack = max(spot.map.g * MAP_RANGE - 0.5 * v_unit, 0.0);
  float inside = 20.0 * (0.39 + 0.22 * toughness + 0.12 * (here.fine.w - 0.7) - here.depth);
  float plating = coverage(inside, min(pixel, 8.0)), lip = exp(-max(inside, 0.0) / 0.6) * (1.0 - 0.7 * here.blur);
  float split = seam(crack, 0.6, pixel) * smoothstep(0.45, 0.9, here.soot + here.depth);
  vec3 above = scorched(spot, surface.color, here) * (1.0 - 0.85 * split) + lip * (0.14 + 0.45 * here.fine.w * toughness);

  float reach = min(3.5 + 60.0 * (0.98 - here.depth), 1.0 + 9.0 * (here.inside + 1.2));
  Decks decks = decks_at(bent, mix(reach, 20.0, is_chip), pixel);
  float shadow = 1.0 - 0.85 * exp(min(inside, 0.0) / 1.5) * saturate(0.7 + 12.0 * dot(here.slope, vec2(0.6, 0.8)));
  vec3 below = mix(vec3(0.52, 0.5, 0.48), surface.color, 0.15) * decks.shade * (0.6 + 0.75 * here.coarse.w) * shadow;
  float bare = is_patch() ? 0.0 : is_pixel_art() ? step(0.5, decks.cover) : decks.cover;

  // Beams stick out a little way into a gap.
  float torn = fade(0.0, 1.6, here.inside), burnt = v_burnt * is_chip * (7.0 - 5.0 * here.coarse.w);
  float stubs = (1.0 - is_chip) * step(-1.9, here.inside) * step(0.5, spot.texel.a);
  surface.color = mix(below, above, plating) * (1.0 - 0.3 * torn);
  float kept = coverage(here.inside - burnt, min(pixel, 3.5)); // any softer, and nothing would be wholly there or gone
  surface.cover *= mix(bare * max(stubs, kept), kept, plating);
  surface.tilt += (decks.tilt * (1.0 - plating) - 8.0 * here.slope * plating) * surface.plating;
  surface.plating *= plating;
#ifdef GLOWING
  float warmth = max(here.heat - v_cooled, 0.0), flash = square(square(square(warmth)));
  float fires = cells_at(vec3(spot.place * 0.075, v_clock)).w, grain = smoothstep(0.4, 1.0, here.fine.w);
  float molten = smoothstep(0.12, 0.34, here.depth) * plating * fade(0.37, 0.46, here.depth) * (0.75 + 0.3 * grain);
  float edges = max(seam(abs(inside), 0.7, pixel) * smoothstep(0.2, 0.4, here.depth), 0.85 * max(torn, split * plating));
  float within = (1.0 - plating) * decks.depth * smoothstep(0.5 - 0.3 * warmth, 1.0, fires) * (0.55 + 0.45 * grain);
  float fresh = warmth * (0.45 + 0.4 * warmth) * max(max(molten, 0.8 * within), edges * (0.35 + 0.7 * grain));
  fresh += 0.45 * flash * smoothstep(0.0, 0.3, here.depth);
  float embers = max(0.46 * within, 0.42 * edges * grain * smoothstep(0.6, 0.9, fires));
  surface.heat = max(surface.heat, max(fresh, v_embers * embers));
#endif
}

#endif
