// Beams, lightning and trails. Each quad covers the stretch from one node to the next, with room for a round end, and
// draws only the pixels that no stretch nearby is nearer to. So a line has no gap and no fold, however sharply it turns.

VARYING vec2 v_position;      // from the stretch's first node
FLAT vec4 v_before, v_around; // two nodes each, likewise: those 3 and 2 before; then 1 before, and the stretch's own last
FLAT vec4 v_after;            // the two after that
FLAT vec2 v_last;             // and the third
FLAT vec4 v_ends;             // the half widths at its two nodes, then their tiles
FLAT vec4 v_first_color, v_last_color, v_cell;
FLAT vec4 v_look; // page, core, noise and the noise's place
FLAT int v_is_halo;

#ifdef VERTEX
// Past either end of its line, it is that end.
vec2 neighbour(int node, int steps) {
  return node_position(node + clamp(steps, -node_before(node), node_after(node)) * NODE_TEXELS) - node_position(node);
}

void main() {
  int node = u_first + quad_number() * NODE_TEXELS, look = node_look(node);
  int next = node + min(node_after(node), 1) * NODE_TEXELS;
  v_before = vec4(neighbour(node, -3), neighbour(node, -2));
  v_around = vec4(neighbour(node, -1), neighbour(node, 1));
  v_after = vec4(neighbour(node, 2), neighbour(node, 3));
  v_last = neighbour(node, 4);
  v_ends = vec4(node_half_width(node), node_half_width(next), node_tiles(node), node_tiles(next));
  v_first_color = node_color(node);
  v_last_color = node_color(next);
  v_cell = stroke_cell(look);
  v_look = vec4(stroke_page(look), stroke_core(look), stroke_noise(look), stroke_noise_place(look));
  v_is_halo = int(node_is_halo(node));

  // An end needs room only for the wedge on the outside of its turn.
  vec2 corner = quad_corner(), way = unit_or(v_around.zw, vec2(1.0, 0.0));
  vec2 beyond = corner.x > 0.0 ? unit_or(v_after.xy - v_around.zw, -way) : unit_or(-v_around.xy, -way);
  float wedge = dot(way, beyond) > 0.0 ? abs(dot(perpendicular(way), beyond)) : 1.0;
  float half_width = max(v_ends.x, v_ends.y);
  v_position = step(0.0, corner.x) * v_around.zw + rotate(corner * vec2(wedge * half_width + 1.0, half_width), way);
  place_vertex(node_position(node) + v_position, next != node);
}
#endif

#ifdef FRAGMENT
float share_along(vec2 from, vec2 to) {
  return dot(v_position - from, to - from) / max(dot(to - from, to - from), 1e-9);
}

// To a stretch that this pixel lies beside; its ends are left to the rule of the joints.
float distance_beside(vec2 from, vec2 to) {
  float share = share_along(from, to);
  return share > 0.0 && share < 1.0 ? distance(v_position, mix(from, to, share)) : 1e9;
}

// Neighbours part along the line that halves their joint. The nudge keeps that line off the middles of pixels, where
// the two might both claim one, or neither.
bool is_past_joint(vec2 from, vec2 joint, vec2 to) {
  vec2 arriving = unit_or(joint - from, vec2(0.0)), leaving = unit_or(to - joint, vec2(0.0));
  return dot(v_position + vec2(0.0137, 0.0291) - joint, unit_or(arriving + leaving, perpendicular(arriving))) >= 0.0;
}

bool is_nearest(float own) {
  const float tie = 0.02;
  bool is_first = v_around.xy == vec2(0.0), is_last = v_after.xy == v_around.zw;
  float other = min(min(distance_beside(v_before.xy, v_before.zw), distance_beside(v_before.zw, v_around.xy)),
                    min(distance_beside(v_after.xy, v_after.zw), distance_beside(v_after.zw, v_last)));
  return (is_first || is_past_joint(v_around.xy, vec2(0.0), v_around.zw)) &&
         (is_last || !is_past_joint(vec2(0.0), v_around.zw, v_after.xy)) && own <= other + tie;
}

// From 0 between the wisps to about 2 on them. `across` is from -1 to 1.
float wisps(float tiles, float across) {
  vec3 place = vec3(tiles * NOISE_CELLS / 2.0, across * 0.9, v_look.w + tiles * NOISE_CELLS / NOISE_TILES);
  vec4 broad = cells_at(place);
  float fine = cells_at(vec3(2.0 * place.x, 3.1 * (across + 0.45 * broad.y), 2.0 * place.z)).w;
  return 4.5 * square(broad.w * fine) + 0.25 * square(square(1.6 * (1.0 - broad.w) + 0.4));
}

vec4 picture(float tiles, float across, float half_width) {
  float tiles_a_pixel = abs(v_ends.w - v_ends.z) / max(length(v_around.zw), 1e-3);
  float footprint = max(v_cell.w / (2.0 * half_width), v_cell.z * tiles_a_pixel);
  vec4 texel = read_cell(v_cell, v_look.x, vec2(fract(tiles), 0.5 + 0.5 * across), footprint, false);
  return vec4(decode_srgb(min(texel.rgb / max(texel.a, 1e-4), 1.0)), 1.0) * texel.a;
}

void main() {
  const float core_share = 0.13, finest_core = 0.62; // of the half width; and in pixels
  float unbounded = share_along(vec2(0.0), v_around.zw), share = saturate(unbounded);
  vec2 offset = v_position - share * v_around.zw;
  float away = length(offset), half_width = mix(v_ends.x, v_ends.y, share), edge = saturate(away / half_width);
  float across = dot(offset, perpendicular(v_around.zw)) < 0.0 ? -edge : edge;
  float tiles = mix(v_ends.z, v_ends.w, share), body = square(1.0 - edge * edge);
  vec4 color = mix(v_first_color, v_last_color, share);

  float frayed = mix(1.0, wisps(tiles, across), v_look.z * (0.55 + 0.45 * edge));
  vec4 surface = v_cell.z > 0.0 ? picture(tiles, across, half_width) * saturate(half_width - away) : vec4(body);
  float core_width = core_share * half_width * mix(1.0, frayed, 0.25), drawn = max(core_width, finest_core * u_pixel);
  float core = v_look.y * (exp(-square(away / drawn)) * core_width / drawn) * body;
  float sheath = 0.35 * v_look.y * square(square(1.0 - edge)) * frayed;
  fragment = v_is_halo != 0 ? color * (2.0 * body * square(1.0 - edge) + 0.3 * body)
                            : color * surface * frayed + vec4(white_hot(color.rgb) * core + color.rgb * sheath, 0.0);
  fragment = is_nearest(away) ? bounded(fragment) : vec4(0.0);
}
#endif
