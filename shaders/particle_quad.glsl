// Gives a particle its quad, and sets all that looks.glsl needs to fill it.

VARYING vec2 v_uv;    // -1 to 1, with x forwards
VARYING vec4 v_color; // linear light, and opacity
FLAT int v_shading, v_look;
FLAT float v_additive, v_width;
FLAT float v_pixel; // the share of its width that a pixel takes
#if defined(CLOUDS) || defined(SHIMMER)
FLAT vec3 v_grain;        // its place in the noise
FLAT float v_grain_cells; // across its radius
FLAT float v_heat, v_dissolve, v_lit, v_ramp_row;
FLAT vec3 v_tint;                      // of its fire
FLAT vec3 v_blast;                     // the light of blasts on it
FLAT vec2 v_to_key_light, v_to_blasts; // in its own axes
#endif
#ifdef PICTURES
FLAT vec4 v_cell;
FLAT vec2 v_next_corner; // of the next frame's cell
FLAT float v_frame_blend, v_page;
FLAT int v_is_nearest;
#endif

#ifdef PLACING

const float THINNEST = 2.2; // pixels: anything thinner would sparkle, so it is drawn this wide, and fainter

// ---- Its colour

// What the gradient and the variances give at this share of its life, in sRGB.
vec4 pick_color(Particle particle, float progress) {
  float row = emitter_curve_row(particle.emitter);
#ifdef GLOWS
  return curve_at(row, COLOR_STRIP, progress);
#else
  vec4 first = curve_at(row, COLOR_STRIP, 0.0), last = curve_at(row, COLOR_STRIP, 1.0);
  vec4 first_change = emitter_color_variance(particle.emitter) * (2.0 * random4(particle.seed, ASK_COLOR) - 1.0);
  vec4 last_change = emitter_end_color_variance(particle.emitter) * (2.0 * random4(particle.seed, ASK_END_COLOR) - 1.0);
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
  int emitter = particle.emitter;
  vec4 sheet = emitter_cell(emitter);
  vec2 frames = floor(emitter_frames(emitter));
  float blends = float(emitter_frame_blend(emitter)), is_random = float(emitter_random_frame(emitter));
  float count = frames.x * frames.y, first = is_random * floor(random(particle.seed, ASK_GRAIN) * count);
  float rate = emitter_frame_rate(emitter);
  float played = rate > 0.0 ? particle.age * rate : (1.0 - is_random) * progress * (count - blends);
  float frame = floor(mod(first + floor(played) + 0.5, count)), next = frame + 1.0 < count ? frame + 1.0 : 0.0;
  v_cell = vec4(frame_corner(sheet, frames, frame), sheet.zw / frames);
  v_next_corner = frame_corner(sheet, frames, next);
  v_frame_blend = blends * fract(played);
  v_page = emitter_page(emitter);
  v_is_nearest = int(emitter_filter(emitter) == FILTER_NEAREST);
}
#endif

#if defined(CLOUDS) || defined(SHIMMER)
// `axes` takes the quad's to the screen's.
void light_cloud(vec2 position, float radius, mat2 axes) {
  const vec2 to_key_light = vec2(-0.707, -0.707);
  vec3 left = blast_light(position - vec2(radius, 0.0)), right = blast_light(position + vec2(radius, 0.0));
  vec3 above = blast_light(position - vec2(0.0, radius)), below = blast_light(position + vec2(0.0, radius));
  v_blast = 0.25 * (left + right + above + below);
  vec2 slope = vec2(luminance(right - left), luminance(below - above));
  v_to_key_light = to_key_light * axes;
  v_to_blasts = slope / (length(slope) + 0.1 * luminance(v_blast) + 1e-4) * axes;
}

void pick_grain(Particle particle) {
  const float boiling = 1.0; // cells in the first second
  float nominal_size = pick(emitter_size(particle.emitter), particle.seed, ASK_SIZE) * particle.scale;
  v_grain = NOISE_CELLS * random4(particle.seed, ASK_GRAIN).xyz;
  v_grain.z -= boiling * pow(particle.age + 1e-4, 0.6);
  v_grain_cells = mix(0.6, 1.15, saturate(nominal_size / 140.0));
}
#endif

// `faintness` makes up for a quad that was widened.
void set_look(int span, Particle particle, vec2 position, float width, mat2 axes, float faintness) {
  int emitter = particle.emitter;
  float progress = particle.age / particle.life;
  vec4 color = pick_color(particle, progress), tint = span_tint(span);
  vec3 heats = emitter_heat(emitter);
  float heat = pick(heats, particle.seed, ASK_HEAT) * emitter_heat_curve(emitter, progress);
  v_shading = emitter_shading(emitter);
  v_look = emitter_look(emitter);
  bool is_hot = max(heats.x, heats.y) > 0.0, is_cloud = v_shading == SHADING_CLOUD;
  tint.rgb *= pick(emitter_brightness(emitter), particle.seed, ASK_BRIGHTNESS);

  vec3 light = decode_srgb(color.rgb);
#ifndef GLOWS
  if (is_hot && !(is_cloud && v_look == LOOK_PUFF))
    light = is_cloud ? vec3(0.0) : heat_light(emitter_curve_row(emitter), heat); // a cloud's heat varies across it
#endif
#ifdef EVERY_FORCE
  if (!is_cloud && !is_hot)
    light *= mix(vec3(1.0), 0.5 + blast_light(position), emitter_lit(emitter));
#endif
  v_color = vec4(light * tint.rgb, color.a * emitter_alpha(emitter, progress) * tint.a * faintness);
  v_additive = emitter_additive(emitter, progress);
  v_width = width;
  v_pixel = u_pixel / width;

#if defined(CLOUDS) || defined(SHIMMER)
  v_heat = heat;
  v_dissolve = emitter_dissolve(emitter, progress);
  v_lit = emitter_lit(emitter);
  v_ramp_row = emitter_curve_row(emitter);
  v_tint = tint.rgb;
  pick_grain(particle);
  light_cloud(position, 0.5 * width, axes);
#endif
#ifdef PICTURES
  pick_frame(particle, progress);
#endif
}

// ---- Its shape

struct Shape {
  vec2 offset; // of its middle, from the particle
  mat2 axes;   // of length 1
  vec2 size;
};

float pick_width(Particle particle) {
  vec3 size = emitter_size(particle.emitter), end_size = emitter_end_size(particle.emitter);
  float progress = particle.age / particle.life;
  return mix(max(pick(size, particle.seed, ASK_SIZE), 0.0), max(pick_along(size, end_size, particle.seed, ASK_SIZE, 1.0), 0.0), progress) *
         emitter_size_curve(particle.emitter, progress) * particle.scale;
}

Shape pick_shape(Sample found, Spawn spawn) {
  Particle particle = found.particle;
  int emitter = particle.emitter;
  float zoom = length(spawn.axes[0]), width = pick_width(particle) * zoom;
#ifdef GLOWS // they are round
  return Shape(vec2(0.0), mat2(1.0), vec2(width));
#else
  float streak = length(found.flight.velocity) * zoom * min(emitter_stretch(emitter), particle.age);
  float angle = pick_along(emitter_rotation(emitter), emitter_end_rotation(emitter), particle.seed, ASK_ROTATION, particle.age / particle.life) +
                pick(emitter_spin(emitter), particle.seed, ASK_SPIN) * particle.age;
  vec2 heading = emitter_is_aligned(emitter) ? unit_or(found.flight.velocity, particle.heading) : vec2(1.0, 0.0);
  vec2 forward = rotate(heading, direction_of(angle));
  return Shape(spawn.axes * heading * (-0.5 * streak / max(zoom, 1e-20)),
               spawn.axes * mat2(forward, perpendicular(forward)) / max(zoom, 1e-20),
               vec2(width * emitter_aspect(emitter) + streak, width));
#endif
}

// A piece of a ribbon has no length of its own: each of its ends lies across the path.
Shape across_ribbon(Sample found, Spawn spawn, Shape head) {
  int emitter = found.particle.emitter;
  vec2 along = unit_or(spawn.axes * found.flight.velocity + spawn.velocity, head.axes[0]);
  v_uv.x = emitter_look(emitter) == LOOK_SPARK || emitter_shading(emitter) == SHADING_PICTURE ? 1.0 - 2.0 * found.tail : 0.0;
  return Shape(vec2(0.0), mat2(along, perpendicular(along)), vec2(THINNEST * u_pixel, head.size.y * emitter_taper(emitter, found.tail)));
}

struct Quad {
  vec2 middle;
  mat2 sides; // from there to the middles of two edges
  bool is_shown;
};

Quad find_quad(int quad, vec2 corner) {
  const float rounding = 1e-6;
  int span = find_span(quad);
  Root root = find_root(span, quad);
  Spawn spawn = find_spawn(span, root.age);
  Sample found = fly_family(span, root, find_emission(span, spawn), corner.x);
  float age = found.particle.age, life = found.particle.life;
  found.particle.life = max(life, rounding);
  found.particle.age = clamp(age, 0.0, found.particle.life);

  vec2 position = find_position(span, root, spawn, found);
  Shape shape = pick_shape(found, spawn);
  bool is_shown = age > -rounding && age < life - rounding && life > 0.0 && shape.size.y > 0.0, is_ribbon = false;
  v_uv = corner;
#ifdef EVERY_FORCE
  is_ribbon = emitter_ribbon(found.particle.emitter) > 0.0;
  if (is_ribbon)
    shape = across_ribbon(found, spawn, shape);
#endif
  vec2 drawn = max(shape.size, THINNEST * u_pixel);
  set_look(span, found.particle, position, drawn.y, shape.axes, shape.size.x * shape.size.y / (drawn.x * drawn.y));
  return Quad(position + shape.offset, mat2(shape.axes[0] * (is_ribbon ? 0.0 : 0.5 * drawn.x), shape.axes[1] * (0.5 * drawn.y)), is_shown);
}

#endif
#ifdef VERTEX

void main() {
  Quad quad = find_quad(quad_number(), quad_corner());
  place_vertex(quad.middle + quad.sides * quad_corner(), quad.is_shown);
}

#endif
