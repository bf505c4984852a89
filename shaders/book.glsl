// Plays a book: a baked simulation of fire, as docs/books.md describes it. Two frames are each moved along the motion
// between them before they are mixed, so the fire rolls and does not cross-fade.
#ifdef BOOKS

// The corners and pages of cells, with v_frame, v_next_frame and v_motion.
FLAT vec3 v_light_frame, v_next_light_frame;
FLAT vec2 v_is_odd; // whether each of the two frames is in blue and alpha
FLAT float v_level, v_halvings, v_churn, v_nearness;

#ifdef VERTEX

int frame_of(int book, int number) {
  return book + BOOK_TEXELS + number * BOOK_FRAME_TEXELS;
}

// The two frames that a particle is between, and how far.
struct Leaf {
  int frame, next;
  float blend;
};

Leaf find_leaf(Particle particle) {
  int emitter = particle.emitter, book = emitter_book(emitter), low = 0;
  int high = book_frames(book) - (book_loops(book) ? 1 : 2);
  float t = emitter_playback(emitter, particle.age / particle.life), rate = emitter_frame_rate(emitter);
  if (book_loops(book))
    t = fract(random(particle.seed, ASK_GRAIN) + (rate > 0.0 ? particle.age * rate / float(book_frames(book)) : t));
  while (low < high) {
    int middle = (low + high + 1) >> 1;
    bool has_begun = book_frame_time(frame_of(book, middle)) <= t;
    low = has_begun ? middle : low;
    high = has_begun ? high : middle - 1;
  }
  int frame = frame_of(book, low), next = frame_of(book, low + 1);
  return Leaf(frame, next, saturate((t - book_frame_time(frame)) / (book_frame_time(next) - book_frame_time(frame))));
}

// Its size is the width of the last frame. The particle is at the book's origin, and no two face the same way.
Shape open_book(Particle particle, Shape card) {
  int book = emitter_book(particle.emitter);
  Leaf leaf = find_leaf(particle);
  v_nearness = smoothstep(FAR_BOOK, 1.7 * FAR_BOOK, card.size.y / book_size(book).x);
  vec4 chance = random4(particle.seed, ASK_MIRROR);
  vec2 forward = book_is_round(book) ? direction_of(TAU * chance.x) : vec2(1.0, 0.0);
  card.axes *= mat2(forward, perpendicular(forward) * (chance.y < 0.5 ? -1.0 : 1.0));
  card.size *= vec2(1.0, book_size(book).y / book_size(book).x) * mix(book_frame_scale(leaf.frame), book_frame_scale(leaf.next), leaf.blend);
  card.offset += card.axes * ((0.5 - book_origin(book)) * card.size);

  v_frame = book_frame_fire(leaf.frame);
  v_next_frame = book_frame_fire(leaf.next);
  v_light_frame = book_frame_light(leaf.frame);
  v_next_light_frame = book_frame_light(leaf.next);
  v_motion = book_frame_motion(leaf.frame);
  v_is_odd = vec2(book_frame_is_odd(leaf.frame), book_frame_is_odd(leaf.next));
  v_frame_size = book_size(book);
  v_frame_blend = leaf.blend;
  v_motion_range = book_motion_range(book);
  v_halvings = book_halvings(book);
  v_churn = NOISE_CELLS * chance.z + 5.0 * particle.age;
  float sharpening = u_pixel > 1.5 ? 0.0 : 0.3; // a canvas that is magnified would show it as blocks
  v_level = mostly_whole(log2(u_pixel * v_frame_size.y / max(card.size.y, 1e-6)) - sharpening);
  return card;
}

#endif
#ifdef FRAGMENT

uniform sampler2DArray u_books;

// `halvings` is the plane's own. Levels count from a frame's full size, whatever the texture's.
vec4 read_plane(vec3 corner, vec2 uv, float halvings) {
  float level = clamp(v_level - halvings, v_halvings, ATLAS_TOP_LEVEL - halvings);
  vec2 size = v_frame_size * exp2(-halvings), margin = vec2(0.5 * exp2(ceil(level)));
  vec2 place = corner.xy + clamp(uv * size, margin, size - margin);
  return textureLod(u_books, vec3(place / float(BOOK_PAGE), corner.z), level - v_halvings);
}

vec2 read_fire(vec3 corner, vec2 uv, float is_odd) {
  vec4 both = read_plane(corner, uv, 0.0);
  return mix(both.rg, both.ba, is_odd);
}

// Where a texel is larger than a pixel, noise stands in for the eddies that were too small to bake. It gives a shift in
// xy, and a change of heat in w.
vec4 eddy_at(vec2 uv) {
  const float texels = 5.0; // across a cell of the noise
  vec4 noise = cells_at(vec3(uv * v_frame_size / texels, v_churn));
  return smoothstep(0.3, 1.4, -v_level) * vec4(1.7 * noise.xy / v_frame_size, 0.0, 0.22 * (0.72 - noise.w));
}

vec4 shade_book() {
  vec2 uv = 0.5 + 0.5 * v_uv, move = DETAIL(v_nearness, vec2(0.0), signed_bytes(read_plane(v_motion, uv, 2.0).xy) * v_motion_range);
  vec4 eddy = DETAIL(v_nearness, vec4(0.0), eddy_at(uv));
  uv += eddy.xy;
  vec2 before = uv - move * v_frame_blend, after = before + move;
  vec2 fire = mix(read_fire(v_frame, before, v_is_odd.x), read_fire(v_next_frame, after, v_is_odd.y), v_frame_blend);
  vec3 light = mix(read_plane(v_light_frame, before, 1.0), read_plane(v_next_light_frame, after, 1.0), v_frame_blend).rgb;

  // Thin smoke goes first. JPEG leaves a trace of cover where there was none, which would show the card.
  const float trace = 2.0 / 255.0;
  float cover = saturate((fire.y - trace - 0.9 * v_dissolve) / (1.0 - trace - 0.9 * v_dissolve)) * (1.0 - v_dissolve * v_dissolve);
  vec2 lean = 1.5 * signed_bytes(light.gb);
  vec3 lamps = SKY * (0.15 + max(1.0 + 0.9 * dot(lean, v_to_key_light), 0.0)) + v_blast * 0.3 * max(0.25 + dot(lean, v_to_blasts), 0.0);
  // Soot that still glows shows little of the sky, whose blue would turn a dull red pink.
  float heat = fire.x * v_heat * (1.0 + eddy.w);
  vec3 smoke = v_color.rgb * mix(vec3(1.0), light.r * lamps, v_lit) * cover * (1.0 - 0.75 * smoothstep(0.06, 0.22, heat));
  return vec4(smoke + v_tint * heat_light(v_ramp_row, heat), cover);
}

#endif
#endif
