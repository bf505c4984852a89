// The front of a blast, as a band of quads. It shines, or with BENDING gives how far it moves what is behind it.

const float AHEAD = 2.0, BEHIND = 7.0; // the band's reach on each side of the front, in widths

VARYING vec2 v_offset; // from the blast
FLAT float v_radius, v_width, v_noise_place, v_bending, v_sheet, v_progress;
FLAT vec3 v_light;

#ifdef VERTEX
void main() {
  int ring = u_first + quad_number() / QUADS_PER_INSTANCE * RING_TEXELS;
  vec2 corner = quad_corner();
  v_radius = ring_radius(ring);
  v_width = ring_width(ring);
  v_noise_place = ring_noise_place(ring);
  v_bending = ring_bending(ring);
  v_sheet = ring_sheet(ring);
  v_progress = ring_progress(ring);
  v_light = ring_color(ring);
  const float side = TAU / float(QUADS_PER_INSTANCE);
  float radius = corner.y > 0.0 ? (v_radius + AHEAD * v_width) / cos(0.5 * side) : max(v_radius * (1.0 - v_sheet) - BEHIND * v_width, 0.0);
  int spoke = (quad_number() + int(corner.x > 0.0)) % QUADS_PER_INSTANCE;
  v_offset = radius * direction_of(side * float(spoke));
  place_vertex(ring_position(ring) + ring_axes(ring) * v_offset, true);
}
#endif

#ifdef FRAGMENT
// Gas that streams outwards in one plane. Its rim is ragged, and gaps open in it as it thins.
float sheet_at(vec2 around, float radius) {
  vec4 broad = cells_at(vec3(around * 1.7, v_noise_place)), tongues = cells_at(vec3(around * 6.0 + broad.xy, v_noise_place + 3.1));
  float rim = v_radius * (1.0 - 0.13 * (1.0 - broad.w) - 0.07 * (1.0 - tongues.w)), depth = (rim - radius) / (v_sheet * v_radius);
  float fine = cells_at(vec3(around * 23.0 + tongues.xy, v_noise_place + 1.1 * depth)).w;
  float finest = cells_at(vec3(around * 61.0, v_noise_place + 2.3 * depth)).w;
  float streaks = square(square(saturate(0.2 + 0.5 * fine + 0.35 * finest))) * tongues.w;
  float whole = smoothstep(0.0, 0.3, 0.6 * broad.w + 0.4 * tongues.w - 0.42 - 0.3 * v_progress);
  float edge = smoothstep(0.0, v_width, rim - radius - 3.0 * v_width * (1.0 - fine));
  return edge * whole * streaks * (2.2 * exp(-9.0 * max(depth, 0.0)) + square(saturate(1.0 - 1.2 * depth)));
}

void main() {
  float radius = length(v_offset);
  vec2 around = v_offset / max(radius, 1e-4);
  vec4 broad = cells_at(vec3(around * 1.3, v_noise_place));
  float depth = (v_radius - radius) / v_width - 1.6 * (1.0 - broad.w); // behind a slightly uneven front
  float band = smoothstep(0.0, 0.5, AHEAD + (v_radius - radius) / v_width) *
               smoothstep(0.0, 4.0, BEHIND - (v_radius - radius) / v_width);
#ifdef BENDING
  float lens = (depth - 0.6) * exp(-0.22 * square(depth - 0.6));
  fragment = bounded(vec4(around * lens * band * v_width * v_bending, 0.0, 0.0));
#else
  float streaks = cells_at(vec3(around * 9.0 + broad.xy, v_noise_place + 0.1 * depth)).w;
  float edge = exp(-depth * depth * (depth > 0.0 ? 5.0 : 22.0));
  float wake = smoothstep(-0.3, 0.3, depth) * exp(-0.55 * max(depth, 0.0)) * streaks * streaks;
  float strength = (edge * (0.4 + 0.6 * streaks) + 0.35 * wake) * band * (0.06 + 1.3 * square(square(broad.w)));
  if (v_sheet > 0.0)
    strength = sheet_at(around, radius);
  fragment = bounded(vec4(v_light * strength, 0.0));
#endif
}
#endif
