// The front of a blast, as a band of quads. It shines, or with BENDING gives how far it moves what is behind it.

const float AHEAD = 2.0, BEHIND = 7.0; // the band's reach on each side of the front, in widths

VARYING vec2 v_offset;     // from the blast
FLAT vec4 v_front; // radius, width, its place in the noise, bending
FLAT vec3 v_light;

#ifdef VERTEX
void main() {
  int ring = u_batch.x + quad_number() / QUADS_PER_INSTANCE * 3; // position; front; colour
  vec2 corner = quad_corner();
  v_front = frame_values(ring + 1);
  v_light = frame_values(ring + 2).rgb;
  const float side = TAU / float(QUADS_PER_INSTANCE);
  float radius = corner.y > 0.0 ? (v_front.x + AHEAD * v_front.y) / cos(0.5 * side) : max(v_front.x - BEHIND * v_front.y, 0.0);
  int spoke = (quad_number() + int(corner.x > 0.0)) % QUADS_PER_INSTANCE;
  v_offset = radius * direction_of(side * float(spoke));
  place_vertex(frame_values(ring).xy + v_offset, true);
}
#endif

#ifdef FRAGMENT
void main() {
  float radius = length(v_offset);
  vec2 around = v_offset / max(radius, 1e-4);
  vec4 broad = cells_at(vec3(around * 1.3, v_front.z));
  float depth = (v_front.x - radius) / v_front.y - 1.6 * (1.0 - broad.w); // behind a slightly uneven front
  float band = smoothstep(0.0, 0.5, AHEAD + (v_front.x - radius) / v_front.y) *
               smoothstep(0.0, 4.0, BEHIND - (v_front.x - radius) / v_front.y);
#ifdef BENDING
  float lens = (depth - 0.6) * exp(-0.22 * square(depth - 0.6));
  fragment = vec4(around * lens * band * v_front.y * v_front.w, 0.0, 0.0);
#else
  float streaks = cells_at(vec3(around * 9.0 + broad.xy, v_front.z + 0.1 * depth)).w;
  float edge = exp(-depth * depth * (depth > 0.0 ? 5.0 : 22.0));
  float wake = smoothstep(-0.3, 0.3, depth) * exp(-0.55 * max(depth, 0.0)) * streaks * streaks;
  fragment = vec4(v_light * (edge * (0.4 + 0.6 * streaks) + 0.35 * wake) * band * (0.06 + 1.3 * square(square(broad.w))), 0.0);
#endif
}
#endif
