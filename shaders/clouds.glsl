// Fire and smoke with no art: a puff, a flame or a wisp is carved out of its quad by three scales of cell noise. Each
// scale is warped by the one above it, and all of them drift towards the viewer, so that the surface boils.
#if defined(FRAGMENT) && defined(CLOUDS)

// Shifting a scale by the height of the one above it smears its round cells into curls.
const vec3 SHEAR = vec3(1.9, -1.5, 2.4);

struct Grain {
  vec4 lobes, curls, grit;
};

// Scales that are finer than a pixel would only sparkle, so they fade to their mean.
Grain grain_at(vec3 place, float warp) {
  const vec4 mean = vec4(0.0, 0.0, 0.0, 0.72);
  float cell_pixels = 0.5 / (v_pixel * v_grain_cells);
  Grain grain;
  grain.lobes = cells_at(place);
  grain.curls = mix(mean, cells_at(place * 2.5 + grain.lobes.xyz * warp + grain.lobes.w * SHEAR.yzx * 0.45 + 2.2), smoothstep(2.0, 7.0, cell_pixels));
#ifdef COARSE
  grain.grit = mean;
#else
  float grittiness = v_look == LOOK_PUFF ? smoothstep(6.0, 18.0, cell_pixels) : smoothstep(FAR_VEIL, 1.6 * FAR_VEIL, v_width);
  grain.grit = mix(mean, cells_at(place * 6.4 + grain.curls.xyz * warp + grain.curls.w * SHEAR + 4.3), grittiness);
#endif
  return grain;
}

// The light on smoke that faces `normal`, as a factor for its colour.
vec3 light_on(vec3 normal, float openness) {
  float key = saturate(0.85 * dot(normal, vec3(0.86 * v_to_key_light, 0.5)) + 0.15);
  float facing = saturate(0.8 * dot(normal.xy, v_to_blasts) + 0.15);
  vec3 light = SKY * (0.06 + key * key * (0.4 + 0.8 * key)) * mix(0.15, 1.5, openness) +
               v_blast * (0.04 + 1.2 * facing * facing);
  return mix(vec3(1.0), light, v_lit);
}

struct Cloud {
  float density, heat;
  float openness; // 0 deep in a crease
  float cover;    // how much it hides, for its density
  vec3 normal;
};

// A ball of lobes. While it is hot, each lobe shines where it faces the viewer, as if lit from within. As it cools, soot
// crusts over the lobes from their rims, and heat stays longest in the creases.
Cloud puff(Grain grain, vec3 sphere, float inside) {
  float heat = v_heat, dissolve = v_dissolve;
  vec3 heights = vec3(grain.lobes.w, grain.curls.w, grain.grit.w) - 0.72;
  float body = 1.15 * inside - 0.36 + dot(heights, vec3(1.4, 0.9, 0.55));
  float crease = saturate(0.45 - dot(heights, vec3(1.5, 1.3, 0.8)));

  Cloud cloud;
  cloud.normal = normalize(sphere * vec3(1.0, 1.0, 0.9) + grain.lobes.xyz + 0.75 * grain.curls.xyz + 0.35 * grain.grit.xyz);
  cloud.density = smoothstep(0.0, 0.26 + 1.0 * dissolve + min(3.0 * v_pixel, 0.25), body - 0.8 * dissolve * dissolve) *
                  smoothstep(0.0, 0.25, inside) * (1.0 - dissolve * dissolve);
  float depth = smoothstep(0.0, 1.0, body), facing = saturate(cloud.normal.z);
  float bumps = mix(-0.9, 0.75, smoothstep(0.25, 0.6, heat));
  float bare = 0.25 + 0.34 * facing * facing + 0.24 * depth + dot(heights, vec3(-0.7, 0.55 * bumps - 0.2, -0.46)) +
               dot(vec3(grain.lobes.z, grain.curls.z, grain.grit.z), vec3(0.24, 0.22, 0.1)) + 0.12 * (cloud.normal.x + cloud.normal.y);
  float crust = 1.0 - smoothstep(-0.36, 0.26, bare - 1.2 + 1.15 * heat);
  cloud.heat = heat * (0.44 + 0.62 * bare + 0.12 * facing) * (1.0 - 0.72 * crust);
  cloud.openness = (1.0 - crease) * (1.0 - 0.7 * smoothstep(0.1, 0.45, heat));
  cloud.cover = mix(1.0, 0.85, smoothstep(0.4, 0.8, cloud.heat));
  return cloud;
}

// A torn sheet: the noise pushes its outline about, and it gathers along the creases.
Cloud veil(Grain grain, bool is_flame) {
  float dissolve = v_dissolve, inside = saturate(1.0 - dot(v_uv, v_uv));
  vec2 pushed = v_uv + 0.5 * grain.lobes.xy + 0.26 * grain.curls.xy + 0.1 * grain.grit.xy;
  float body = saturate(1.0 - dot(pushed, pushed) * 1.35) * smoothstep(0.0, 0.45, inside);
  float strands = saturate(0.5 + 1.1 * (0.72 - grain.lobes.w) + 1.0 * (0.72 - grain.curls.w) + 0.6 * (0.72 - grain.grit.w));
  float thickness = saturate((body * (0.35 + strands) - 0.75 * dissolve) / (1.0 - 0.5 * dissolve)) * (1.0 - dissolve * dissolve);

  Cloud cloud;
  cloud.density = is_flame ? smoothstep(0.0, 0.55, thickness) : thickness * (0.3 + 0.7 * thickness);
  cloud.heat = v_heat * (0.45 + 0.65 * thickness);
  cloud.openness = 0.8;
  cloud.cover = 1.0;
  cloud.normal = normalize(vec3(0.6 * v_uv + 0.5 * grain.curls.xy, 0.7));
  return cloud;
}

vec4 shade_cloud() {
#ifdef FAR
  const bool is_puff = false;
#else
  bool is_puff = v_look == LOOK_PUFF;
#endif
  float inside = saturate(1.0 - dot(v_uv, v_uv));
  vec3 sphere = vec3(v_uv, sqrt(inside));
  vec3 place = is_puff ? sphere * vec3(1.05, 1.05, 0.45) * v_grain_cells : vec3(v_uv * vec2(0.8, 1.1), 0.0);
  Grain grain = grain_at(place + v_grain, is_puff ? -0.2 : 1.3);

  Cloud cloud = veil(grain, v_look == LOOK_FLAME);
  if (is_puff)
    cloud = puff(grain, sphere, inside);
  vec3 light = v_color.rgb * light_on(cloud.normal, cloud.openness) + v_tint * heat_light(v_ramp_row, cloud.heat);
  return vec4(light, cloud.cover) * cloud.density;
}

#endif
