// Ships and wreckage. Their colour goes straight to the host's target. With GLOWING, the same quads give the light of
// their cracks and hot edges to the effects pass instead.

const float SHIP = 0.0, PATCH = 1.0, HULK = 2.0, SHARD = 3.0, SHEET_FRAME = 4.0;

VARYING vec2 v_uv; // over the whole cell
VARYING vec2 v_corner;
VARYING vec2 v_position;
FLAT vec4 v_cell;
FLAT vec4 v_map_cell; // see src/assets/art/breakable.h; for a patch of damage, the sprite under it
FLAT float v_unit;    // hull units to a texel of the map
FLAT vec4 v_tint;
FLAT vec4 v_kind;  // kind, page, the map's page, whether it is pixel art
FLAT vec4 v_fire;  // heat, the row of its ramp, how far the cracks have opened, age; for debris, its light
FLAT vec4 v_shard; // its number, its half width, how far it has burnt, how far it is in front of the fire

#ifdef VERTEX

const int SPRITE_TEXELS = 9; // as in src/render/sprites.c

void main() {
  int sprite = u_batch.x + quad_number() * SPRITE_TEXELS;
  vec4 place = frame_values(sprite), sides = frame_values(sprite + 1), part = frame_values(sprite + 2);
  v_unit = place.w;
  v_cell = frame_values(sprite + 3);
  v_map_cell = frame_values(sprite + 4);
  v_tint = frame_values(sprite + 5);
  v_kind = frame_values(sprite + 6);
  v_fire = frame_values(sprite + 7);
  v_shard = frame_values(sprite + 8);

  // A pixel more on each side, in which its edge fades.
  v_corner = quad_corner() * (1.0 + 1.0 / max(vec2(length(sides.xy), length(sides.zw)), 0.05));
  v_uv = mix(part.xy, part.zw, 0.5 + 0.5 * v_corner);
  v_position = place.xy + v_corner.x * sides.xy + v_corner.y * sides.zw;
#if defined(IN_FRONT)
  place_vertex(v_position, v_shard.w > 0.0);
#elif defined(GLOWING)
  place_vertex(v_position, place.z > 0.0);
#else
  place_vertex(v_position, true);
#endif
}

#endif
#ifdef FRAGMENT

uniform bool u_decode; // the target holds linear light

const float MAP_RANGE = 16.0;

// The larger of a pixel's two sides, in whatever `place` is measured in.
float footprint_of(vec2 place) {
  vec2 across = dFdx(place), down = dFdy(place);
  return sqrt(max(max(dot(across, across), dot(down, down)), 1e-12));
}

float shard_at(vec2 texel) {
  ivec2 place = ivec2(v_map_cell.xy + clamp(texel, vec2(0.0), v_map_cell.zw - 1.0));
  return floor(texelFetch(u_atlas, ivec3(place, int(v_kind.z)), 0).r * 255.0 + 0.5);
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
  return dot(weights, vec4(equal(shards, v_shard.xxxx))) > most - 0.01;
}

// How far inside what is left of a burning shard this is. It burns in from its edges, unevenly.
float unburnt(vec4 map) {
  return 0.5 * saturate(map.g * MAP_RANGE / v_shard.y) + 0.5 * map.a + 0.1 - 1.1 * v_shard.z;
}

float shard_coverage(vec4 map, float pixel, bool is_pixel_art) {
  float parted = is_pixel_art ? 0.0 : saturate(v_fire.w / 0.04); // until then the shards must tile, so no soft edges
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
  float kind = v_kind.x, heat = v_fire.x, age = v_fire.w, blotches = smoothstep(0.25, 0.75, map.a);
  float crack = seam(map.g * MAP_RANGE, (1.0 + blotches) * (1.0 + 1.2 * saturate(4.0 * age)), pixel) * mix(0.42, 1.05, blotches);
  if (kind == SHIP) {
    heat *= crack * smoothstep(0.0, 0.35, 1.35 * v_fire.z - map.b);
  } else if (kind == SHARD) {
    float burning = min(v_shard.z * 12.0, 1.0) * (1.0 - saturate(unburnt(map) * 5.0));
    heat = max(heat * crack, v_fire.z * burning * mix(0.2, 0.72, smoothstep(0.35, 0.9, cells_at(vec3(v_uv * v_map_cell.zw * v_unit * 0.11, 0.4 * age)).w)));
  } else if (kind == HULK) {
    float embers = cells_at(vec3(v_uv * v_map_cell.zw * 0.09, 0.25 * age)).w;
    heat *= seam(map.b * MAP_RANGE, 2.0 + 4.0 * blotches, pixel) * mix(0.45, 1.0, blotches) * (0.35 + 0.85 * embers);
  }
  float shadow = 1.0 - luminance(texel.rgb) / max(texel.a, 1e-4);
  return kind == SHEET_FRAME ? v_fire.rgb * (0.15 + square(square(shadow))) : heat_light(v_fire.y, heat);
}
#else
vec3 surface(vec4 texel, vec4 map) {
  vec3 color = min(texel.rgb / max(texel.a, 1e-4), 1.0) * v_tint.rgb;
  if (v_kind.x == SHARD) {
    float scorch = max(exp(-map.g * MAP_RANGE / 4.5) * saturate(v_fire.w * 12.0), min(v_shard.z * 3.0, 1.0) * (1.0 - saturate(unburnt(map) * 2.5)));
    color *= (1.0 - 0.9 * scorch) * mix(1.0, 0.8, saturate(v_fire.w * 4.0));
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
  bool is_pixel_art = v_kind.w > 0.0;
  float footprint = footprint_of(v_uv * v_cell.zw), pixel = footprint_of(v_uv * v_map_cell.zw);
  vec2 inset = min(v_uv, 1.0 - v_uv) / max(fwidth(v_uv), 1e-9);
  vec4 texel = read_cell(v_cell, v_kind.y, v_uv, footprint, is_pixel_art);
  vec4 map = read_cell(v_map_cell, v_kind.z, v_uv, min(pixel, 1.0), is_pixel_art);
  pixel *= v_unit;

  float coverage = v_tint.a * (is_pixel_art ? step(0.0, min(inset.x, inset.y)) : saturate(min(inset.x, inset.y) + 0.5));
  if (v_kind.x == SHARD)
    coverage *= shard_coverage(map, pixel, is_pixel_art);
  if (v_kind.x == PATCH)
    coverage *= map.a * (1.0 - smoothstep(0.55, 1.0, length(v_corner * v_corner)));
#ifdef GLOWING
  // A share of a very bright pixel is still white, so at an edge the light falls off faster than the cover.
  fragment = vec4(glow(texel, map, pixel) * (texel.a * coverage), 1.0) * (texel.a * coverage);
#ifdef IN_FRONT
  fragment *= v_shard.w;
#endif
#else
  fragment = vec4(surface(texel, map), 1.0) * (texel.a * coverage);
#endif
}

#endif
