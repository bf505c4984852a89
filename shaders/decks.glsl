// What lies under the plating: frames and stringers, over two floors of rooms. Lengths are in hull space.
#ifdef FRAGMENT

// Four values for each cell of a grid.
vec4 cell_dice(vec2 cell, uint question) {
  ivec2 whole = ivec2(floor(cell)) + 4096;
  return random4(uint(whole.x + 8191 * whole.y), question);
}

// Rows of plates or rooms, laid as bricks are.
vec2 brick_at(vec2 place, vec2 size) {
  vec2 cell = place / size;
  return vec2(cell.x, cell.y + 0.37 * floor(cell.x));
}

struct Decks {
  float shade;
  float cover;
  float depth; // 0 on a beam, and 1 at the very bottom
  vec2 tilt;
};

// Beams that run along y. Returns the cover, the way across from -1 to 1, and the shadow beside it.
vec3 beams(vec2 place, vec2 spacing, float half_width, float reach, float pixel, uint question) {
  vec2 cell = brick_at(place, spacing);
  vec4 dice = cell_dice(cell, question);
  float across = (fract(cell.x) - 0.3 - 0.4 * cell_dice(vec2(cell.x, 0.0), question).w) * spacing.x;
  half_width *= 0.55 + 1.5 * dice.y * dice.y;
  float is_there = step(0.24, dice.x) * saturate((reach - 7.0 * dice.z * dice.z) / pixel);
  return vec3(saturate((half_width - abs(across)) / pixel + 0.5) * min(2.0 * half_width / pixel, 1.0),
              clamp(across / half_width, -1.0, 1.0), fade(half_width, half_width + 1.3, abs(across - 0.5))) * is_there;
}

// `reach` is how far inside the break this is. Beams stick out furthest, and each floor ends short of the one below.
Decks decks_at(vec2 place, float reach, float pixel) {
  vec2 rooms = brick_at(place, vec2(3.7, 5.3)), holds = brick_at(place.yx, vec2(2.3, 3.1));
  vec4 room = cell_dice(rooms, 1u), hold = cell_dice(holds, 2u);
  float detail = DETAIL(1.0, 0.0, fade(0.8, 2.5, pixel));
  float upper = step(0.45, room.x) * saturate((reach - 6.0 - 7.0 * room.y) / pixel);
  float lower = saturate((reach - 3.0 - 5.5 * hold.y) / pixel);
  vec2 wall = abs(fract(rooms) - 0.5) * 2.0;
  float fittings = cell_dice(place * vec2(1.3, 0.8), 3u).x;
  float floor_shade = (0.3 + 0.25 * room.z) * (0.7 + 0.5 * fittings) *
      (1.0 + 0.6 * smoothstep(0.72, 0.85, max(wall.x, wall.y)));

  vec3 stringer = beams(place, vec2(3.9, 19.0), 0.36, reach, pixel, 4u);
  vec3 frame = beams(place.yx, vec2(5.4, 15.0), 0.42, reach - 2.5, pixel, 5u);
  float beam = max(stringer.x, frame.x);
  Decks decks;
  decks.shade = mix(0.07 + 0.13 * hold.z * fittings, floor_shade, upper) * (1.0 - 0.6 * max(stringer.z, frame.z));
  decks.shade = mix(decks.shade, (0.62 - 0.2 * frame.y) * (1.0 - 0.5 * stringer.z), frame.x);
  decks.shade = mix(0.35, mix(decks.shade, 0.8 - 0.28 * stringer.y, stringer.x), detail);
  decks.shade *= mix(1.0, 0.7 + 0.5 * cell_dice(place * 0.7, 7u).x, detail);
  decks.cover = max(max(upper, lower), beam);
  decks.depth = mix(0.6, (1.0 - beam) * (1.0 - 0.6 * upper), detail);
  decks.tilt = vec2(stringer.x * stringer.y, frame.x * frame.y) * detail;
  return decks;
}

#endif
