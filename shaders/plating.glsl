// What the parts of the sprite programs share: the fields of the record, the place that a pixel shows, and what is there.

VARYING vec2 v_uv; // over the whole cell
VARYING vec2 v_corner;
VARYING vec2 v_position;

FLAT vec4 v_cell, v_map_cell, v_tear_cell, v_skin_cell, v_pages, v_tint;
FLAT int v_switches;
FLAT float v_unit, v_age, v_shard, v_slab, v_half_width, v_burnt, v_charred, v_warp, v_opened;
FLAT vec3 v_shot;
#ifdef SHEETS
FLAT float v_pixel;
#endif
#ifdef DAMAGED
FLAT vec4 v_damage_grid;
#endif
#ifdef GLOWING
FLAT vec4 v_glow; // and the glint
VARYING vec3 v_backlight;
FLAT float v_heat, v_burning_heat, v_ramp_row, v_in_front, v_cooled, v_clock, v_embers;
#else
FLAT vec4 v_normal_cell;
FLAT float v_normal_page, v_normal_turn, v_blackout, v_flicker;
#endif

float peak_of(vec3 color) {
  return max(max(color.r, color.g), color.b);
}

#ifdef FRAGMENT

const float NEAR_PLATING = 4.0;

int kind() {
#ifdef SHEETS
  return SPRITE_SHEET_FRAME;
#else
  return v_switches & 15;
#endif
}

bool is_pixel_art() {
  return (v_switches & 16) != 0;
}

bool is_patch() {
  return (v_switches & 32) != 0;
}

int tear_number() {
#ifdef TORN
  return (v_switches >> 6 & 15) - 1;
#else
  return -1;
#endif
}

float chip_label() {
  return float(v_switches >> 10 & 255);
}

int damage_number() {
  return v_switches >> 18;
}

// The four texels of a map that are nearest to a place, a column each, and their bilinear weights.
struct Neighbours {
  mat4 texels;
  vec4 weights;
};

// Lengths are in hull space.
struct Spot {
  vec2 uv;    // in pixel art, of the middle of the picture's pixel
  vec2 size;  // of the picture
  vec2 place; // from its corner
  float pixel;
  float nearness; // for DETAIL
  mat2 to_screen;
  vec4 texel, map;
  Neighbours plates; // in the map
};

struct Surface {
  vec3 color;
  float cover;
  float heat;
  vec3 light;    // that it gives off, apart from its heat
  float plating; // how much of it is the picture's own, rather than a deck
  vec2 tilt;     // of a deck
  float rim;     // 1 at a broken edge
};

vec3 straight(vec4 texel) {
  return min(texel.rgb / max(texel.a, 1e-4), 1.0);
}

// From 1 at `low` down to 0 at `high`.
float fade(float low, float high, float x) {
  return 1.0 - smoothstep(low, high, x);
}

// When the cracks reach a place, from 0 to 1: as the hull has it, unless they spread from a killing shot.
float order_at(Spot spot, float prepared) {
  return v_shot.z > 0.0 ? min(distance(spot.place, v_shot.xy) / v_shot.z, 1.0) : prepared;
}

vec4 read_picture(Spot spot, vec4 cell, float page, vec2 uv) {
  vec2 density = cell.zw / spot.size;
  float level = level_for(spot.pixel * max(density.x, density.y));
  return read_level(cell, page, is_pixel_art() ? uv - spot.uv + v_uv : uv, DETAIL(spot.nearness, mostly_whole(level), level), is_pixel_art());
}

// The sprite, some way off and blurred over `width`.
vec4 read_blurred(Spot spot, vec2 offset, float width) {
  return read_cell(v_cell, v_pages.x, spot.uv + offset / spot.size, max(width, spot.pixel) * v_cell.z / spot.size.x,
      false);
}

vec4 map_texel(vec4 cell, float page, vec2 texel) {
  return texelFetch(u_atlas, ivec3(cell.xy + clamp(texel, vec2(0.0), cell.zw - 1.0), int(page)), 0);
}

Neighbours neighbours_at(Spot spot, vec4 cell, float page, vec2 uv) {
#ifdef FAR
  vec4 nearest = map_texel(cell, page, floor(uv * cell.zw));
  return Neighbours(mat4(nearest, nearest, nearest, nearest), vec4(1.0, 0.0, 0.0, 0.0));
#else
  vec2 place = uv * cell.zw - 0.5, base = floor(place), f = place - base;
  f = mix(step(0.5, f), f, is_pixel_art() ? 0.0 : spot.nearness);
  return Neighbours(mat4(map_texel(cell, page, base), map_texel(cell, page, base + vec2(1.0, 0.0)),
                         map_texel(cell, page, base + vec2(0.0, 1.0)), map_texel(cell, page, base + 1.0)),
                    vec4((1.0 - f.x) * (1.0 - f.y), f.x * (1.0 - f.y), (1.0 - f.x) * f.y, f.x * f.y));
#endif
}

Spot spot_here() {
  Spot spot;
  spot.size = v_map_cell.zw * v_unit;
  spot.uv = is_pixel_art() ? (floor(v_uv * v_cell.zw) + 0.5) / v_cell.zw : v_uv;
  spot.place = spot.uv * spot.size;
  vec2 across = dFdx(v_uv) * spot.size, down = dFdy(v_uv) * spot.size;
  spot.pixel = sqrt(max(max(dot(across, across), dot(down, down)), 1e-12));
#ifdef SHEETS
  spot.nearness = fade(NEAR_PLATING, FAR_PLATING, v_pixel);
#else
  spot.nearness = fade(NEAR_PLATING, FAR_PLATING, spot.pixel);
#endif
  float area = across.x * down.y - across.y * down.x;
  spot.to_screen = mat2(dFdx(v_position), dFdy(v_position)) * mat2(down.y, -across.y, -down.x, across.x) /
                   (abs(area) > 1e-20 ? area : 1e-20);
  spot.texel = read_picture(spot, v_cell, v_pages.x, spot.uv);
  spot.plates = neighbours_at(spot, v_map_cell, v_pages.y, v_uv);
  spot.map = spot.plates.texels * spot.plates.weights;
  return spot;
}

// One channel of the four, as whole numbers.
vec4 bytes_of(Neighbours near, int channel) {
  return floor(transpose(near.texels)[channel] * 255.0 + 0.5);
}

// They vote by their weights. So cracks are smooth at any zoom, and each pixel still goes to one piece. The result is 1
// for each that has the winning label, and 0 for the others.
vec4 winners_of(Neighbours near) {
#ifdef FAR
  return vec4(1.0, 0.0, 0.0, 0.0);
#else
  vec4 labels = bytes_of(near, 0);
  mat4 alike = mat4(vec4(equal(labels, labels.xxxx)), vec4(equal(labels, labels.yyyy)),
      vec4(equal(labels, labels.zzzz)),
                    vec4(equal(labels, labels.wwww)));
  vec4 votes = near.weights * alike;
  float most = max(max(votes.x, votes.y), max(votes.z, votes.w));
  return votes.x == most ? alike[0] : votes.y == most ? alike[1] : votes.z == most ? alike[2] : alike[3];
#endif
}

// A channel that all the winners share.
float winning_byte(Neighbours near, vec4 winners, int channel) {
  return floor(dot(bytes_of(near, channel), winners) / dot(winners, winners) + 0.5);
}

// The cell noise, or from far away its mean.
#define GRAIN(spot, place) DETAIL(spot.nearness, vec4(0.0, 0.0, 0.0, 0.72), cells_at(place))

// A glowing line `width` wide, at `distance`. One that is thinner than a pixel is spread over it and dimmed.
float seam(float distance, float width, float pixel) {
  float spread = max(width, 0.6 * pixel);
  return exp(-distance / spread) * pow(width / spread, 1.0 / 3.0);
}

#endif
