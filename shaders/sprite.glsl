// Ships and wreckage. Their colour goes straight to the host's target. With GLOWING, the same quads give the light of
// their cracks and hot edges to the effects pass instead.

VARYING vec2 v_uv; // over the whole cell
VARYING vec2 v_corner;
VARYING vec2 v_position;

// The fields of the record.
FLAT vec4 v_cell, v_map_cell, v_tint;
FLAT int v_kind, v_is_pixel_art;
FLAT float v_page, v_map_page, v_unit, v_age, v_shard, v_half_width, v_burnt;
#ifdef GLOWING
FLAT vec3 v_glow;
FLAT float v_heat, v_burning_heat, v_ramp_row, v_opened, v_in_front;
#endif

#ifdef VERTEX

void pass_on(int sprite) {
  v_cell = sprite_cell(sprite);
  v_map_cell = sprite_map_cell(sprite);
  v_tint = sprite_tint(sprite);
  v_kind = sprite_kind(sprite);
  v_is_pixel_art = int(sprite_is_pixel_art(sprite));
  v_page = sprite_page(sprite);
  v_map_page = sprite_map_page(sprite);
  v_unit = sprite_map_unit(sprite);
  v_age = sprite_age(sprite);
  v_shard = sprite_shard(sprite);
  v_half_width = sprite_half_width(sprite);
  v_burnt = sprite_burnt(sprite);
#ifdef GLOWING
  v_glow = sprite_glow(sprite);
  v_heat = sprite_heat(sprite);
  v_burning_heat = sprite_burning_heat(sprite);
  v_ramp_row = sprite_ramp_row(sprite);
  v_opened = sprite_opened(sprite);
  v_in_front = sprite_in_front(sprite);
#endif
}

void main() {
  int sprite = u_first + quad_number() * SPRITE_TEXELS;
  mat2 sides = sprite_half_sides(sprite);
  vec4 part = sprite_part(sprite);
  pass_on(sprite);

  // A pixel more on each side, in which its edge fades.
  v_corner = quad_corner() * (1.0 + 1.0 / max(vec2(length(sides[0]), length(sides[1])), 0.05));
  v_uv = mix(part.xy, part.zw, 0.5 + 0.5 * v_corner);
  v_position = sprite_center(sprite) + v_corner.x * sides[0] + v_corner.y * sides[1];
#if defined(IN_FRONT)
  place_vertex(v_position, v_in_front > 0.0);
#elif defined(GLOWING)
  place_vertex(v_position, sprite_is_in_glow_pass(sprite));
#else
  place_vertex(v_position, true);
#endif
}

#endif
#ifdef FRAGMENT

// The larger of a pixel's two sides, in whatever `place` is measured in.
float footprint_of(vec2 place) {
  vec2 across = dFdx(place), down = dFdy(place);
  return sqrt(max(max(dot(across, across), dot(down, down)), 1e-12));
}

float shard_at(vec2 texel) {
  ivec2 place = ivec2(v_map_cell.xy + clamp(texel, vec2(0.0), v_map_cell.zw - 1.0));
  return floor(texelFetch(u_atlas, ivec3(place, int(v_map_page)), 0).r * 255.0 + 0.5);
}

// The four nearest texels of the map vote by their bilinear weights. So cracks are smooth at any zoom, and each pixel
// still goes to one shard.
bool is_in_shard(bool is_pixel_art) {
  vec2 place = v_uv * v_map_cell.zw - 0.5, base = floor(place), f = place - base;
  f = is_pixel_art ? step(0.5, f) : f;
  vec4 shards = vec4(shard_at(base), shard_at(base + vec2(1.0, 0.0)), shard_at(base + vec2(0.0, 1.0)), shard_at(base + 1.0));
  vec4 weights = vec4((1.0 - f.x) * (1.0 - f.y), f.x * (1.0 - f.y), (1.0 - f.x) * f.y, f.x * f.y);
  vec4 votes = vec4(dot(weights, vec4(equal(shards, shards.xxxx))), dot(weights, vec4(equal(shards, shards.yyyy))),
                    dot(weights, vec4(equal(shards, shards.zzzz))), dot(weights, vec4(equal(shards, shards.wwww))));
  float most = max(max(votes.x, votes.y), max(votes.z, votes.w));
  return dot(weights, vec4(equal(shards, vec4(v_shard)))) > most - 0.01;
}

// How far inside what is left of a burning shard this is. It burns in from its edges, unevenly.
float unburnt(vec4 map) {
  return 0.5 * saturate(map.g * MAP_RANGE / v_half_width) + 0.5 * map.a + 0.1 - 1.1 * v_burnt;
}

float shard_coverage(vec4 map, float pixel, bool is_pixel_art) {
  float parted = is_pixel_art ? 0.0 : saturate(v_age / 0.04); // until then the shards must tile, so no soft edges
  float inset = map.g * MAP_RANGE - 0.5 * v_unit; // no texel's middle is nearer to a crack than that
  float edge = saturate(inset / pixel + 0.6 * smoothstep(1.5, 8.0, pixel));
  return is_in_shard(is_pixel_art) ? mix(1.0, edge, parted) * saturate(unburnt(map) * 16.0) : 0.0;
}

#ifdef GLOWING
// A glowing line `width` wide, at `distance`. One that is thinner than a pixel is spread over it and dimmed.
float seam(float distance, float width, float pixel) {
  float spread = max(width, 0.6 * pixel);
  return exp(-distance / spread) * pow(width / spread, 1.0 / 3.0);
}

vec3 glow(vec4 texel, vec4 map, float pixel) {
  float heat = v_heat, blotches = smoothstep(0.25, 0.75, map.a);
  float crack = seam(map.g * MAP_RANGE, (1.0 + blotches) * (1.0 + 1.2 * saturate(4.0 * v_age)), pixel) * mix(0.42, 1.05, blotches);
  if (v_kind == SPRITE_SHIP) {
    heat *= crack * smoothstep(0.0, 0.35, 1.35 * v_opened - map.b);
  } else if (v_kind == SPRITE_SHARD) {
    float burning = min(v_burnt * 12.0, 1.0) * (1.0 - saturate(unburnt(map) * 5.0));
    heat = max(heat * crack, v_burning_heat * burning * mix(0.2, 0.72, smoothstep(0.35, 0.9, cells_at(vec3(v_uv * v_map_cell.zw * v_unit * 0.11, 0.4 * v_age)).w)));
  } else if (v_kind == SPRITE_HULK) {
    float embers = cells_at(vec3(v_uv * v_map_cell.zw * 0.09, 0.25 * v_age)).w;
    heat *= seam(map.b * MAP_RANGE, 2.0 + 4.0 * blotches, pixel) * mix(0.45, 1.0, blotches) * (0.35 + 0.85 * embers);
  }
  float shadow = 1.0 - luminance(texel.rgb) / max(texel.a, 1e-4);
  return v_kind == SPRITE_SHEET_FRAME ? v_glow * (0.15 + square(square(shadow))) : heat_light(v_ramp_row, heat);
}
#else
vec3 surface(vec4 texel, vec4 map) {
  vec3 color = min(texel.rgb / max(texel.a, 1e-4), 1.0) * v_tint.rgb;
  if (v_kind == SPRITE_SHARD) {
    float scorch = max(exp(-map.g * MAP_RANGE / 4.5) * saturate(v_age * 12.0), min(v_burnt * 3.0, 1.0) * (1.0 - saturate(unburnt(map) * 2.5)));
    color *= (1.0 - 0.9 * scorch) * mix(1.0, 0.8, saturate(v_age * 4.0));
  }
  // Blasts brighten it along a curve that leaves it alone without them, and never clips.
  // Pale paint has no room to brighten, so it also takes on their hue.
  vec3 blast = blast_light(v_position);
  float peak = max(max(blast.r, blast.g), blast.b);
  vec3 lack = (peak - blast) / (0.5 + peak);
  color = (1.0 - pow(max(1.0 - color, 1e-6), sqrt(1.0 + blast))) * (1.0 - 0.55 * lack * lack);
  return u_decode ? decode_srgb(color) : color;
}
#endif

void main() {
  bool is_pixel_art = v_is_pixel_art != 0;
  float footprint = footprint_of(v_uv * v_cell.zw), pixel = footprint_of(v_uv * v_map_cell.zw);
  vec2 inset = min(v_uv, 1.0 - v_uv) / max(fwidth(v_uv), 1e-9);
  vec4 texel = read_cell(v_cell, v_page, v_uv, footprint, is_pixel_art);
  vec4 map = read_cell(v_map_cell, v_map_page, v_uv, min(pixel, 1.0), is_pixel_art);
  pixel *= v_unit;

  float coverage = v_tint.a * (is_pixel_art ? step(0.0, min(inset.x, inset.y)) : saturate(min(inset.x, inset.y) + 0.5));
  if (v_kind == SPRITE_SHARD)
    coverage *= shard_coverage(map, pixel, is_pixel_art);
  if (v_kind == SPRITE_PATCH)
    coverage *= map.a * (1.0 - smoothstep(0.55, 1.0, length(v_corner * v_corner)));
#ifdef GLOWING
  // A share of a very bright pixel is still white, so at an edge the light falls off faster than the cover.
  fragment = vec4(glow(texel, map, pixel) * (texel.a * coverage), 1.0) * (texel.a * coverage);
#ifdef IN_FRONT
  fragment *= v_in_front;
  fragment.rgb *= float(u_paint != PAINT_ALONE);
#endif
  fragment = bounded(fragment);
#else
  fragment = vec4(surface(texel, map), 1.0) * (texel.a * coverage);
#endif
}

#endif
