// A hit on a shield: a skin that stands off the hull, seen only where a ripple lights it. It is brightest at its rim,
// where the eye looks along it. Lengths are in hull space, about the middle of the quad.

VARYING vec2 v_place;
FLAT vec4 v_cell;
FLAT vec2 v_half_size, v_hit;
FLAT vec3 v_light;
FLAT float v_page, v_gap, v_spread, v_width, v_hexagon, v_progress, v_pixel;
FLAT uint v_seed;

#ifdef VERTEX
void main() {
  int shield = u_first + quad_number() * SHIELD_TEXELS;
  mat2 axes = shield_axes(shield);
  v_cell = shield_cell(shield);
  v_half_size = shield_half_size(shield);
  v_hit = shield_hit(shield);
  v_light = shield_color(shield);
  v_page = shield_page(shield);
  v_gap = shield_gap(shield);
  v_spread = shield_spread(shield);
  v_width = shield_width(shield);
  v_hexagon = shield_hexagon(shield);
  v_progress = shield_progress(shield);
  v_seed = shield_seed(shield);
  v_pixel = u_pixel / max(length(axes[0]), 1e-9);
  v_place = quad_corner() * v_half_size;
  place_vertex(shield_center(shield) + axes * v_place, true);
}
#endif

#ifdef FRAGMENT
float field_texel(vec2 texel) {
  vec4 channels = texelFetch(u_atlas, ivec3(v_cell.xy + clamp(texel, vec2(0.0), v_cell.zw - 1.0), v_page), 0);
  return (dot(channels, vec4(0.5)) - 1.0) * OUTLINE_RANGE;
}

// The distance outside the skin, and then its slope. A quadratic B-spline rounds the corners of the map's texels.
vec3 skin_at(vec2 place) {
  vec2 texel = (0.5 + 0.5 * place / v_half_size) * v_cell.zw, middle = floor(texel), f = texel - middle;
  mat3x2 weights = mat3x2(0.5 * (1.0 - f) * (1.0 - f), 0.5 + f * (1.0 - f), 0.5 * f * f);
  mat3x2 slopes = mat3x2(f - 1.0, 1.0 - 2.0 * f, f);
  vec3 sum = vec3(0.0);
  for (int y = 0; y < 3; y++)
    for (int x = 0; x < 3; x++)
      sum += field_texel(middle + vec2(x - 1, y - 1)) *
             vec3(weights[x].x * weights[y].y, slopes[x].x * weights[y].y, weights[x].x * slopes[y].y);
  sum.yz *= 0.5 * v_cell.zw / v_half_size;
  return (v_cell.z > 0.0 ? sum : vec3(length(place), unit_or(place, vec2(0.0)))) - vec3(v_gap, 0.0, 0.0);
}

// A crest with a fainter one behind it, and a wake.
float ripple(float from_hit) {
  float behind = (v_spread - from_hit) / v_width;
  return exp(-square(behind) * (behind < 0.0 ? 3.0 : 1.0)) + 0.22 * exp(-square(behind - 3.2)) +
         0.2 * smoothstep(-0.5, 0.5, behind) * exp(-0.3 * max(behind, 0.0));
}

// A line `width` wide, spread over a pixel and dimmed if it is thinner.
float line_at(float away, float width) {
  float drawn = max(width, 0.7 * v_pixel);
  return exp(-square(away / drawn)) * width / drawn;
}

// The light of the hexagons, which each flare as the crest passes their middles.
float hexagons(vec2 place) {
  const vec2 period = vec2(1.0, 1.7320508);
  vec2 at = place / v_hexagon, even = mod(at, period) - 0.5 * period, odd = mod(at - 0.5 * period, period) - 0.5 * period;
  vec2 within = dot(even, even) < dot(odd, odd) ? even : odd, middle = at - within;
  ivec2 number = ivec2(round(2.0 * middle / period)) + 4096;
  vec4 luck = random4(derive(v_seed, uint(number.x)), uint(number.y));
  float inset = (0.5 - max(abs(within.x), dot(abs(within), 0.5 * period))) * v_hexagon;
  float pattern = 2.4 * line_at(inset, 0.035 * v_hexagon) + (0.12 + 1.1 * square(square(luck.y))) * (0.35 + exp(-7.0 * inset / v_hexagon));
  return pattern * ripple(distance(middle * v_hexagon, v_hit) + (luck.x - 0.5) * v_width);
}

void main() {
  const float rim_depth = 9.0, dome_depth = 30.0;
  vec3 skin = skin_at(v_place);
  float depth = max(-skin.x, 0.0), inside = saturate(0.5 - skin.x / v_pixel), from_hit = distance(v_place, v_hit);
  float wave = ripple(from_hit), splash = exp(-from_hit / (1.3 * v_width)) * square(square(1.0 - v_progress));

  // The skin curves away at the rim, so its hexagons crowd there.
  vec2 on_dome = v_place + skin.yz * (0.8 * rim_depth * exp(-depth / rim_depth));
  float resolved = smoothstep(2.0, 5.0, v_hexagon / v_pixel);
  float face = mix(0.6 * wave, v_hexagon > 0.0 ? hexagons(on_dome) : 0.0, resolved);
  float grazing = exp(-depth / rim_depth);
  float room = saturate(min(v_half_size.x - abs(v_place.x), v_half_size.y - abs(v_place.y)) / 8.0);
  float rim = 5.0 * line_at(skin.x, 0.8) + 0.9 * inside * grazing * grazing + 0.3 * (1.0 - inside) * exp(-abs(skin.x) / 3.0) * room;
  float light = rim * (wave + 2.0 * splash + 0.012 * exp(-from_hit / (12.0 * v_width))) + inside * (face * (0.16 + 0.4 * exp(-depth / dome_depth) + 0.5 * grazing) + 1.5 * splash);
  fragment = bounded(vec4(v_light * light + white_hot(v_light) * (0.05 * max(light - 1.0, 0.0)), 0.0));
}
#endif
