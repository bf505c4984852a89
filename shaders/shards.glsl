// A ship that shatters: its net of cracks, its shards as they burn away, and the hulk that fades in.
#ifdef FRAGMENT

// How far inside what is left of a burning shard this is. It burns in from its edges, unevenly.
float unburnt(vec4 map) {
  return 0.5 * saturate(map.g * MAP_RANGE / v_half_width) + 0.5 * map.a + 0.1 - 1.1 * v_burnt;
}

void cut_shard(Spot spot, inout Surface surface) {
  float crack = spot.map.g * MAP_RANGE, left = unburnt(spot.map);
  float parted = is_pixel_art() ? 0.0 : saturate(v_age / 0.04); // until then the shards must tile, so no soft edges
  float inset = crack - 0.5 * v_unit;                           // no texel's middle is nearer to a crack than that
  float edge = saturate(inset / spot.pixel + 0.6 * smoothstep(1.5, 8.0, spot.pixel));
  surface.cover *= winning_byte(spot.plates, winners_of(spot.plates), 0) == v_shard ? mix(1.0, edge, parted) *
      saturate(left * 16.0) : 0.0;
  float scorch = max(exp(-crack / 4.5) * saturate(v_age * 12.0), min(v_burnt * 3.0, 1.0) *
      (1.0 - saturate(left * 2.5)));
  surface.color *= (1.0 - 0.9 * scorch) * mix(1.0, 0.8, saturate(v_age * 4.0));
  surface.color *= tear_number() < 0 ? 1.0 : mix(1.0, 0.6, saturate(v_age * 6.0));
  surface.rim = max(surface.rim, exp(-max(inset, 0.0) / 0.7));
}

#ifdef GLOWING
float heat_of_cracks(Spot spot) {
  vec4 map = spot.map;
  float blotches = smoothstep(0.25, 0.75, map.a);
  float width = (1.0 + blotches) * (1.0 + 1.2 * saturate(4.0 * v_age));
  float crack = v_heat * mix(0.42, 1.05, blotches);
  if (tear_number() >= 0) // a peeled plate is thin, and only here and there is it hot
    crack *= seam(map.g * MAP_RANGE, 0.35 * width, spot.pixel) * blotches * saturate(v_age * 20.0);
  else
    crack *= seam(map.g * MAP_RANGE, width, spot.pixel);
  if (kind() == SPRITE_SHIP)
    return crack * smoothstep(0.0, 0.35, 1.35 * v_opened - order_at(spot, map.b));
  vec3 burning_place = vec3(spot.place * 0.11, 0.4 * v_age), smouldering_place = vec3(v_uv * v_map_cell.zw * 0.09, 0.25 * v_age);
  float embers = GRAIN(spot, kind() == SPRITE_SHARD ? burning_place : smouldering_place).w;
  if (kind() == SPRITE_SHARD) {
    float burning = min(v_burnt * 12.0, 1.0) * (1.0 - saturate(unburnt(map) * 5.0));
    return max(crack, v_burning_heat * burning * mix(0.2, 0.72, smoothstep(0.35, 0.9, embers)));
  }
  return v_heat * seam(map.b * MAP_RANGE, 2.0 + 4.0 * blotches, spot.pixel) * mix(0.45, 1.0, blotches) *
      (0.35 + 0.85 * embers);
}
#endif

void shatter(Spot spot, inout Surface surface) {
  if (kind() == SPRITE_SHARD)
    cut_shard(spot, surface);
#ifdef GLOWING
  surface.heat = max(surface.heat, heat_of_cracks(spot));
#endif
}

#endif
