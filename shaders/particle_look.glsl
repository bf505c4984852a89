// Sets all that looks.glsl needs to fill a particle's quad.

#ifdef POINTS
vec2 v_uv;
FLAT vec3 v_middle; // as gl_FragCoord has it, and 1 over its radius
FLAT vec4 v_to_uv;  // a matrix, from there
#else
VARYING vec2 v_uv; // -1 to 1, with x forwards
#endif
#if defined(POINTS) || defined(GLOWS)
FLAT vec4 v_color;
#else
VARYING vec4 v_color; // linear light, and opacity
#endif
FLAT int v_shading, v_look;
FLAT float v_additive, v_width;
FLAT float v_pixel; // the share of its width that a pixel takes
#if defined(CLOUDS) || defined(SHIMMER)
FLAT vec3 v_grain;        // its place in the noise
FLAT float v_grain_cells; // across its radius
#endif
#if defined(CLOUDS) || defined(SHIMMER) || defined(BOOKS)
#define VOLUMES
FLAT float v_heat, v_dissolve, v_lit, v_ramp_row;
FLAT vec3 v_tint;                      // of its fire
FLAT vec3 v_blast;                     // the light of blasts on it
FLAT vec2 v_to_key_light, v_to_blasts; // in its own axes

const vec3 SKY = vec3(0.92, 0.96, 1.1); // the key light
#endif
#if defined(PICTURES) || defined(BOOKS)
FLAT vec3 v_frame, v_next_frame, v_motion; // the corners and pages of their cells
FLAT vec2 v_frame_size;
FLAT float v_frame_blend, v_motion_range;

vec2 signed_bytes(vec2 texel) {
  return (texel * 255.0 - 128.0) / 127.0;
}
#endif
#ifdef PICTURES
FLAT vec2 v_motion_size;
FLAT int v_is_nearest;
#endif

#ifdef PLACING

struct Shape {
  vec2 offset; // of its middle, from the particle
  mat2 axes;   // of length 1
  vec2 size;
};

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
  float count = float(emitter_frame_count(emitter)), first = is_random * floor(random(particle.seed, ASK_GRAIN) * count);
  float rate = emitter_frame_rate(emitter);
  float played = rate > 0.0 ? particle.age * rate : (1.0 - is_random) * progress * (count - blends);
  float frame = floor(mod(first + floor(played) + 0.5, count)), next = frame + 1.0 < count ? frame + 1.0 : 0.0;
  vec4 map = emitter_motion_cell(emitter);
  v_frame = vec3(frame_corner(sheet, frames, frame), emitter_page(emitter));
  v_next_frame = vec3(frame_corner(sheet, frames, next), emitter_page(emitter));
  v_motion = vec3(frame_corner(map, frames, frame), emitter_motion_page(emitter));
  v_frame_size = sheet.zw / frames;
  v_motion_size = map.zw / frames;
  v_frame_blend = blends * fract(played);
  v_motion_range = map.z > 0.0 ? emitter_motion_range(emitter) : 0.0;
  v_is_nearest = int(emitter_filter(emitter) == FILTER_NEAREST);
}
#endif

#ifdef VOLUMES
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
#endif

#if defined(CLOUDS) || defined(SHIMMER)
void pick_grain(Particle particle) {
  const float boiling = 1.0; // cells in the first second
  float nominal_size = pick(emitter_size(particle.emitter), particle.seed, ASK_SIZE) * particle.scale;
  v_grain = NOISE_CELLS * random4(particle.seed, ASK_GRAIN).xyz;
  v_grain.z -= boiling * pow(particle.age + 1e-4, 0.6);
  v_grain_cells = mix(0.6, 1.15, saturate(nominal_size / 140.0));
}
#endif

// The twin of brs_recolor, for a colour in sRGB. It gives linear light.
vec3 recolor(vec3 color, float ramp_row) {
  float most = max(max(color.r, color.g), color.b), least = min(min(color.r, color.g), color.b);
  return curve_at(ramp_row, RAMP_STRIP, sqrt(least / max(most, 1e-6))).rgb * decode_srgb(vec3(most));
}

// Paint is drawn twice: see src/scene/records.h. What is not paint only hides it.
vec3 sort_paint(int emitter, vec3 light) {
  if (u_paint == (emitter_is_paint(emitter) ? PAINT_LEFT_OUT : PAINT_ALONE))
    return vec3(0.0);
  return u_paint == PAINT_ALONE && !u_decode ? encode_srgb(min(light, 1.0)) : light;
}

// `faintness` makes up for a quad that was widened, and for those that were left out.
void set_look(int span, Particle particle, vec2 position, float width, mat2 axes, float faintness) {
  int emitter = particle.emitter;
  float progress = particle.age / particle.life;
  float ramp_row = span_ramp_row(span) > 0.0 ? span_ramp_row(span) : emitter_curve_row(emitter);
  vec4 color = pick_color(particle, progress), tint = span_tint(span);
  vec3 heats = emitter_heat(emitter);
  float heat = pick(heats, particle.seed, ASK_HEAT) * emitter_heat_curve(emitter, progress);
  v_shading = emitter_shading(emitter);
  v_look = emitter_look(emitter);
  bool is_hot = max(heats.x, heats.y) > 0.0, is_volume = v_shading == SHADING_CLOUD || v_shading == SHADING_BOOK;
  bool has_soot = v_shading == SHADING_BOOK || (is_volume && v_look == LOOK_PUFF);
  tint.rgb *= pick(emitter_brightness(emitter), particle.seed, ASK_BRIGHTNESS);

  vec3 light = decode_srgb(color.rgb);
#ifndef GLOWS
  if (is_hot && !has_soot)
    light = is_volume ? vec3(0.0) : heat_light(ramp_row, heat); // a volume's heat varies across it
  else if (span_ramp_row(span) > 0.0 && emitter_is_additive(emitter))
    light = recolor(color.rgb, ramp_row);
#endif
#ifdef EVERY_FORCE
  if (!is_volume && !is_hot)
    light *= mix(vec3(1.0), 0.5 + blast_light(position), emitter_lit(emitter));
#endif
  v_color = vec4(light * tint.rgb, color.a * emitter_alpha(emitter, progress) * tint.a * faintness);
#if !defined(COMPUTE) && !defined(POINTS)
  v_color.rgb = sort_paint(emitter, v_color.rgb);
#endif
  v_additive = emitter_additive(emitter, progress);
#ifdef GLOWS // all of shade() but the density, once and not for each pixel
  v_color = bounded(vec4(min(v_color.rgb, 1e3), 1.0 - v_additive) * v_color.a);
#endif
  v_width = width;
  v_pixel = u_pixel / width;

#ifdef VOLUMES
  v_heat = heat;
  v_dissolve = emitter_dissolve(emitter, progress);
  v_lit = emitter_lit(emitter);
  v_ramp_row = ramp_row;
  v_tint = u_paint == PAINT_ALONE ? vec3(0.0) : tint.rgb;
  light_cloud(position, 0.5 * width, axes);
#endif
#if defined(CLOUDS) || defined(SHIMMER)
  pick_grain(particle);
#endif
#ifdef PICTURES
  pick_frame(particle, progress);
#endif
}

#endif
