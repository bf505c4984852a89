// Turns a span of births into quads: finds this vertex's particle, flies it to now, and dresses it for looks.glsl.

const float GLOW = 0.0, SPARK = 1.0, ROUND = 2.0, HOOP = 3.0, PUFF = 4.0, FLAME = 5.0, WISP = 6.0, PICTURE = 9.0;

VARYING vec2 v_uv;         // -1 to 1, with x forwards
VARYING vec4 v_color;      // linear light, and opacity
FLAT vec4 v_style; // look, additive, the share of its width that a pixel takes, its width
#if defined(CLOUDS) || defined(SHIMMER)
FLAT vec4 v_grain; // its place in the noise, and how many cells lie across its radius
FLAT vec4 v_fire;  // heat, dissolve, lit, the row of its ramp
FLAT vec3 v_tint;  // of its fire
FLAT vec3 v_blast; // the light of blasts on it
FLAT vec4 v_lamps; // in its own axes, the way to the key light and the way to the blasts
#endif
#ifdef PICTURES
FLAT vec4 v_cell;
FLAT vec4 v_next; // the corner of the next frame's cell, how far into that it has faded, and the page
FLAT float v_nearest;
#endif

#ifdef PLACING

uniform vec2 u_world_turn; // the way that the world's x points on the screen
uniform float u_pixel;     // the side of a pixel of the canvas, in screen space

// The texels of a span, as in src/render/particles.c.
const int SPAN_TEXELS = 10;
const int SPAN_COUNTS = 0;  // as integers: its first quad, its first particle, the seed, the emitter
const int SPAN_BURST = 1;   // as integers: particles in a burst, the first one's place in it, quads for each, stride
const int SPAN_TIMES = 2;   // period, spacing, the age of the first burst, the age of the motion
const int SPAN_MOTION = 3;  // of the source: position, velocity
const int SPAN_TURNING = 4; // the way from there to the emitter, spin, slowing
const int SPAN_AXES = 5;
const int SPAN_TINT = 6;
const int SPAN_HULL_AXES = 7;
const int SPAN_HULL = 8;   // origin; the share of the source's velocity to keep; as an integer, its points
const int SPAN_FRONTS = 9; // as integers: up to four that shove it, then -1

const float THINNEST = 2.2; // pixels: anything thinner would sparkle, so it is drawn this wide, and fainter

// Where the emitter was on the screen when a family began, and the velocity that it gave to all of it.
struct Cradle {
  vec2 origin, carry;
  mat2 axes;
  float age;
};

int find_span(int quad) {
  int low = 0, high = u_batch.y - 1;
  while (low < high) {
    int middle = (low + high + 1) >> 1;
    bool has_begun = int(frame_bits(u_batch.x + middle * SPAN_TEXELS).x) <= quad;
    low = has_begun ? middle : low;
    high = has_begun ? high : middle - 1;
  }
  return u_batch.x + low * SPAN_TEXELS;
}

// The source moves as src/world/motion.h says.
Cradle find_cradle(int span, float age) {
  vec4 motion = frame_values(span + SPAN_MOTION), turning = frame_values(span + SPAN_TURNING);
  vec4 axes = frame_values(span + SPAN_AXES);
  float t = frame_values(span + SPAN_TIMES).w - age, left = saturate(1.0 - t * turning.w);
  float travel = left > 0.0 ? t * (1.0 + left) * (1.0 + left * left) / 4.0 : 0.25 / turning.w;
  vec2 turn = direction_of(turning.z * travel), arm = rotate(turning.xy, turn);
  vec2 velocity = (motion.zw + turning.z * perpendicular(arm)) * (left * left * left);
  return Cradle(motion.xy + motion.zw * travel + arm, velocity * frame_values(span + SPAN_HULL).z,
                mat2(rotate(axes.xy, turn), rotate(axes.zw, turn)), age);
}

Setting find_setting(int span, Cradle cradle) {
  mat2 world_axes = mat2(u_world_turn, perpendicular(u_world_turn));
  vec4 hull_axes = frame_values(span + SPAN_HULL_AXES);
  return Setting(frame_bits(span).z, transpose(cradle.axes) * world_axes / max(length(cradle.axes[0]), 1e-20),
                 int(frame_bits(span + SPAN_HULL).w), mat2(hull_axes.xy, hull_axes.zw), frame_values(span + SPAN_HULL).xy);
}

// How far the fronts that have passed over a particle have moved it.
vec2 shove(int span, vec2 position, float age) {
  const float settling = 3.0; // a second
  ivec4 fronts = ivec4(frame_bits(span + SPAN_FRONTS));
  vec2 offset = vec2(0.0);
  for (; fronts.x >= 0; fronts = ivec4(fronts.yzw, -1)) {
    vec4 place = frame_values(fronts.x), blast = frame_values(fronts.x + 1); // position, reach; force, age, speed
    vec2 away = position - place.xy;
    float gap = length(away), since = max(blast.y - gap / blast.z, 0.0);
    float was_born = smoothstep(0.0, 0.1, age - since);
    float impulse = blast.x * saturate(1.0 - gap / place.z) * was_born;
    offset += away / (gap + 0.1 * place.z) * impulse * (1.0 - exp(-settling * since)) / settling;
  }
  return offset;
}

// The colour that the gradient and the variances give at this share of its life, in sRGB.
vec4 pick_color(Particle particle, float row, float progress) {
#ifdef GLOWS
  return curve_at(row, COLOR_STRIP, progress);
#else
  vec4 first = curve_at(row, COLOR_STRIP, 0.0), last = curve_at(row, COLOR_STRIP, 1.0);
  vec4 first_change = catalog_values(particle.emitter + VARIANCE) * (2.0 * random4(particle.seed, ASK_COLOR) - 1.0);
  vec4 last_change = catalog_values(particle.emitter + END_VARIANCE) * (2.0 * random4(particle.seed, ASK_END_COLOR) - 1.0);
  vec4 change = mix(clamp(first_change, -first, 1.0 - first), clamp(last_change, -last, 1.0 - last), progress);
  return clamp(curve_at(row, COLOR_STRIP, progress) + change, 0.0, 1.0);
#endif
}

#ifdef PICTURES
vec2 frame_corner(vec4 sheet, vec2 frames, float frame) {
  float row = floor((frame + 0.5) / frames.x);
  return sheet.xy + vec2(frame - row * frames.x, row) * sheet.zw / frames;
}

void pick_frame(Particle particle, float progress) {
  vec4 sheet = catalog_values(particle.emitter + CELL), book = catalog_values(particle.emitter + FLIPBOOK);
  vec4 switches = catalog_values(particle.emitter + SWITCHES);
  float count = book.x * book.y, first = switches.z * floor(random(particle.seed, ASK_GRAIN) * count);
  float played = book.z > 0.0 ? particle.age * book.z : (1.0 - switches.z) * progress * (count - switches.y);
  float frame = floor(mod(first + floor(played) + 0.5, count)), next = frame + 1.0 < count ? frame + 1.0 : 0.0;
  v_cell = vec4(frame_corner(sheet, book.xy, frame), sheet.zw / book.xy);
  v_next = vec4(frame_corner(sheet, book.xy, next), switches.y * fract(played), book.w);
  v_nearest = switches.x;
}
#endif

#if defined(CLOUDS) || defined(SHIMMER)
// `sides` takes the quad's axes to the screen's.
void light_cloud(vec2 position, float radius, mat2 sides) {
  const vec2 to_key_light = vec2(-0.707, -0.707);
  vec3 left = blast_light(position - vec2(radius, 0.0)), right = blast_light(position + vec2(radius, 0.0));
  vec3 above = blast_light(position - vec2(0.0, radius)), below = blast_light(position + vec2(0.0, radius));
  v_blast = 0.25 * (left + right + above + below);
  vec2 slope = vec2(luminance(right - left), luminance(below - above));
  v_lamps = vec4(to_key_light * sides, slope / (length(slope) + 0.1 * luminance(v_blast) + 1e-4) * sides);
}
#endif

// Sets all that the fragments need but the quad itself. `faintness` makes up for a quad that was widened.
void dress(int span, Particle particle, vec2 position, float width, mat2 sides, float faintness) {
  int emitter = particle.emitter;
  float progress = particle.age / particle.life, row = catalog_values(emitter + LIFE).w;
  float look = catalog_values(emitter + END_ROTATION).w, lit = catalog_values(emitter + SPIN).w;
  vec4 curves = curve_at(row, SHAPE_STRIP, progress), color = pick_color(particle, row, progress);
  vec4 tint = frame_values(span + SPAN_TINT), heats = catalog_values(emitter + HEAT);
  float heat = pick(heats, particle.seed, ASK_HEAT) * curve_at(row, FAMILY_STRIP, progress).x;
  bool is_hot = max(heats.x, heats.y) > 0.0, is_cloud = look >= PUFF && look <= WISP;
  tint.rgb *= pick(catalog_values(emitter + BRIGHTNESS), particle.seed, ASK_BRIGHTNESS);

  vec3 light = decode_srgb(color.rgb);
#ifndef GLOWS
  if (is_hot && look != PUFF)
    light = is_cloud ? vec3(0.0) : heat_light(row, heat); // a cloud's heat varies across it
#endif
#ifdef EVERY_FORCE
  if (!is_cloud && !is_hot)
    light *= mix(vec3(1.0), 0.5 + blast_light(position), lit);
#endif
  v_color = vec4(light * tint.rgb, color.a * curves.y * tint.a * faintness);
  v_style = vec4(look, curves.z, u_pixel / width, width);

#if defined(CLOUDS) || defined(SHIMMER)
  const float boiling = 1.0; // cells in the first second
  vec4 grain = random4(particle.seed, ASK_GRAIN);
  float nominal_size = pick(catalog_values(emitter + SIZE), particle.seed, ASK_SIZE) * particle.scale;
  v_grain = vec4(NOISE_CELLS * grain.xyz, mix(0.6, 1.15, saturate(nominal_size / 140.0)));
  v_grain.z -= boiling * pow(particle.age + 1e-4, 0.6);
  v_fire = vec4(heat, curves.w, lit, row);
  v_tint = tint.rgb;
  light_cloud(position, 0.5 * width, sides);
#endif
#ifdef PICTURES
  pick_frame(particle, progress);
#endif
}

struct Quad {
  vec2 middle;
  mat2 sides; // from there to the middles of two edges
  bool is_shown;
};

// Only a piece of a ribbon depends on the corner.
Quad find_quad(int quad, vec2 corner) {
  int span = find_span(quad);
  uvec4 counts = frame_bits(span + SPAN_COUNTS), burst = frame_bits(span + SPAN_BURST);
  vec4 times = frame_values(span + SPAN_TIMES);

  // The quad's number counts the family's first particle, then each generation of children, then a ribbon's pieces.
  uint number = uint(quad) - counts.x, below = burst.z;
  uint nth = number / below * burst.w, bursts = (nth + burst.y) / burst.x, sibling = nth + burst.y - bursts * burst.x;
  number %= below;
  Cradle cradle = find_cradle(span, times.z - float(bursts) * times.x - float(sibling) * times.y);
  Setting setting = find_setting(span, cradle);

  int emitter = int(counts.w);
  uint seed = derive(counts.z, counts.y + nth), litter_seed = counts.z;
  if (burst.x > 1u)
    litter_seed = derive(~counts.z, counts.y + nth - sibling);
  else
    sibling = counts.y + nth;

  Particle particle;
  Flight flight;
  float tail = 0.0; // how far this vertex is along a ribbon
  float ago = 0.0;  // and how long ago the particle was there
#ifdef EVERY_FORCE
  int parent = int(catalog_bits(emitter + FAMILY).x);
  int grandparent = parent < 0 ? -1 : int(catalog_bits(parent + FAMILY).x);
  ivec3 lineage = grandparent >= 0 ? ivec3(grandparent, parent, emitter)
                                   : parent >= 0 ? ivec3(parent, emitter, -1) : ivec3(emitter, -1, -1);
  float ribbon = catalog_values(emitter + BRIGHTNESS).w, pieces = catalog_values(emitter + HEAT).w;
  vec2 birth = vec2(-1.0), parent_heading = vec2(0.0);
  for (; lineage.x >= 0; lineage = ivec3(lineage.yz, -1)) {
    Particle born = give_birth(lineage.x, setting, seed, sibling, litter_seed, parent_heading);
    born.age = cradle.age;
    particle = birth.x < 0.0 ? born : adopt(born, particle, flight, birth);
    if (lineage.y >= 0) {
      uvec4 family = catalog_bits(lineage.y + FAMILY);
      below /= max(family.y, 1u);
      sibling = number / max(below, 1u);
      number -= sibling * below;
      litter_seed = derive(seed, family.w);
      seed = derive(litter_seed, sibling);
      birth = time_of_birth(particle, family, seed, sibling);
    } else if (ribbon > 0.0) {
      tail = (float(number) + 0.5 - 0.5 * corner.x) / pieces;
      ago = tail * min(ribbon, particle.age);
    }
    flight = fly(particle, setting, lineage.y >= 0 ? birth.y : clamp(particle.age - ago, 0.0, particle.life));
    parent_heading = unit_or(flight.velocity, particle.heading);
  }
#else
  const float ribbon = 0.0;
  particle = give_birth(emitter, setting, seed, sibling, litter_seed, vec2(0.0));
  particle.age = cradle.age;
  flight = fly(particle, setting, clamp(particle.age, 0.0, particle.life));
#endif
  const float rounding = 1e-6;
  bool is_alive = particle.age > -rounding && particle.age < particle.life - rounding && particle.life > 0.0;
  particle.life = max(particle.life, rounding);
  particle.age = clamp(particle.age, 0.0, particle.life);

  vec2 position = cradle.origin + cradle.carry * (cradle.age - ago) + cradle.axes * flight.position;
#ifdef EVERY_FORCE
  position += catalog_values(emitter + ORBIT_END_RADIUS).w * shove(span, position, particle.age - ago);
#endif

  vec4 size = catalog_values(emitter + SIZE), end_size = catalog_values(emitter + END_SIZE);
  vec4 rotation = catalog_values(emitter + ROTATION), end_rotation = catalog_values(emitter + END_ROTATION);
  float progress = particle.age / particle.life, row = catalog_values(emitter + LIFE).w, zoom = length(cradle.axes[0]);
  float width = mix(max(pick(size, particle.seed, ASK_SIZE), 0.0),
                    max(pick_along(size, end_size, particle.seed, ASK_SIZE, 1.0), 0.0), progress) *
                curve_at(row, SHAPE_STRIP, progress).x * particle.scale * zoom;
  float streak = length(flight.velocity) * zoom * min(end_size.w, particle.age);
  float angle = pick_along(rotation, end_rotation, particle.seed, ASK_ROTATION, progress) +
                pick(catalog_values(emitter + SPIN), particle.seed, ASK_SPIN) * particle.age;
  vec2 forward = rotation.w > 0.0 ? unit_or(flight.velocity, particle.heading) : vec2(1.0, 0.0);
  vec2 behind = cradle.axes * forward * (-0.5 * streak / max(zoom, 1e-20));
  forward = rotate(forward, direction_of(angle));
  mat2 sides = cradle.axes * mat2(forward, perpendicular(forward)) / max(zoom, 1e-20);

  vec2 extent = vec2(width * size.w + streak, width);
#ifdef GLOWS // they are round, so the compiler can drop all that would turn them
  sides = mat2(1.0);
  behind = vec2(0.0);
  extent = vec2(width);
#endif
  is_alive = is_alive && width > 0.0;
  v_uv = corner;
  if (ribbon > 0.0) { // a piece has no length of its own: each of its ends lies across the path
    vec2 along = unit_or(cradle.axes * flight.velocity + cradle.carry, sides[0]);
    sides = mat2(along, perpendicular(along));
    extent = vec2(THINNEST * u_pixel, width * curve_at(row, FAMILY_STRIP, tail).y);
    behind = vec2(0.0);
    v_uv.x = end_rotation.w == SPARK || end_rotation.w == PICTURE ? 1.0 - 2.0 * tail : 0.0;
  }
  vec2 drawn = max(extent, THINNEST * u_pixel);
  dress(span, particle, position, drawn.y, sides, extent.x * extent.y / (drawn.x * drawn.y));
  return Quad(position + behind, mat2(sides[0] * (ribbon > 0.0 ? 0.0 : 0.5 * drawn.x), sides[1] * (0.5 * drawn.y)), is_alive);
}

#endif
#ifdef VERTEX

void main() {
  Quad quad = find_quad(quad_number(), quad_corner());
  place_vertex(quad.middle + quad.sides * quad_corner(), quad.is_shown);
}

#endif
