// What hits have done: soot, dents, holes down to the decks, and gaps. world/damage.h describes the map, which is coarse,
// so noise and the plates' own joints give each edge its detail.
#if defined(FRAGMENT) && defined(DAMAGED)

uniform sampler2D u_damage;

struct Damage {
  float soot, depth, heat;
  float inside; // how far from a gap, or within a chip, in units; it stops at about 2
  vec2 slope;   // of the depth, in a unit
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
  here.fine = cells_at(vec3(spot.place * 0.3, 1.7));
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

// Paint browns and then blackens. In a dent it has flaked off the metal, which is lit from the top left.
vec3 scorched(vec3 color, Damage here, float dent) {
  float soot = saturate(here.soot * (1.75 - 0.6 * here.coarse.w - 0.35 * here.fine.w));
  color = mix(color, vec3(luminance(color)), 0.6 * soot);
  color *= mix(vec3(1.0), vec3(0.7, 0.58, 0.46), smoothstep(0.0, 0.45, soot)) * mix(1.0, 0.24, smoothstep(0.2, 0.95, soot));
  float lean = dot(14.0 * here.slope + 0.45 * here.fine.xy, vec2(-0.6, -0.8));
  float pit = smoothstep(0.2, 0.33, here.depth + 0.12 * (here.fine.w - 0.7));
  vec3 metal = vec3(0.3, 0.285, 0.27) * clamp(0.75 + 1.1 * lean, 0.2, 1.9) * (1.0 - 0.72 * pit);
  return mix(color, metal, 0.8 * dent);
}

void wound(Spot spot, inout Surface surface) {
  Damage here = damage_at(spot);
  float pixel = spot.pixel;
  vec2 bent = spot.place + 1.2 * here.coarse.xy + 0.2 * here.fine.xy;
  bent += v_warp * (5.0 * sin(0.19 * spot.place.yx + 6.0 * here.coarse.w) + 2.0 * here.fine.xy);
  float toughness = cell_dice(brick_at(bent, vec2(4.3, 5.9)), 9u).x;
  float inside = 20.0 * (0.41 + 0.13 * toughness + 0.08 * (here.fine.w - 0.7) - here.depth); // of the plating
  float plating = coverage(inside, pixel), lip = exp(-max(inside, 0.0) / 0.55);
  float dent = smoothstep(0.1, 0.17, here.depth + 0.2 * (here.fine.w - 0.85));

  float reach = min(4.0 + 52.0 * (0.97 - here.depth), 2.0 + 9.0 * (here.inside + 0.6));
  Decks decks = decks_at(bent, chip_label() > 0.0 ? 20.0 : reach, pixel);
  float shadow = 1.0 - 0.8 * exp(min(inside, 0.0) / 1.3) * saturate(0.7 + 12.0 * dot(here.slope, vec2(0.6, 0.8)));
  vec3 below = mix(vec3(0.52, 0.5, 0.48), surface.color, 0.15) * decks.shade * (0.45 + 0.6 * here.coarse.w) * shadow;
  vec3 above = scorched(surface.color, here, dent) + lip * (0.1 + 0.3 * here.fine.w * toughness);
  float bare = is_patch() ? 0.0 : is_pixel_art() ? step(0.5, decks.cover) : decks.cover;
  float is_chip = step(0.5, chip_label()), torn = fade(0.0, 1.6, here.inside);

  surface.color = mix(below, above, plating) * (1.0 - 0.6 * torn);
  surface.cover *= mix(bare, 1.0, plating) * coverage(here.inside - 2.5 * v_burnt * is_chip, pixel);
  surface.tilt += (decks.tilt * (1.0 - plating) - 8.0 * here.slope * plating) * surface.plating;
  surface.plating *= plating;
#ifdef GLOWING
  float fires = cells_at(vec3(spot.place * 0.11, v_clock)).w, grain = 0.7 + 0.45 * here.fine.w;
  float warmth = max(here.heat - v_cooled, 0.0), fresh = warmth * mix(warmth, 1.0, 0.45);
  float molten = smoothstep(0.06, 0.36, here.depth) * mix(0.45 + 0.35 * decks.depth, 0.85, plating);
  float edges = max(seam(abs(inside), 0.8, pixel) * smoothstep(0.2, 0.4, here.depth), is_chip * torn);
  float embers = (1.0 - plating) * decks.depth * smoothstep(0.45, 1.0, fires) * (0.3 + 0.25 * here.fine.w);
  embers = max(embers, 0.4 * edges * smoothstep(0.65, 0.95, fires * grain));
  surface.heat = max(surface.heat, max(fresh * grain * max(molten, 0.9 * edges), v_embers * embers));
#endif
}

#endif
