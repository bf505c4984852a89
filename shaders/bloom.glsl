// One step down or up a pyramid of blurs. Four bilinear reads make a smooth kernel, so that a spark which crosses
// texels leaves no blocks and does not shimmer. After Marius Bjorge, "Bandwidth-Efficient Rendering", 2015.
#ifdef FRAGMENT

vec3 light_at(vec2 offset) {
  vec3 light = source_at(v_uv + offset).rgb;
#ifdef GATHER // from both canvases
  light += second_source_at(v_uv + offset).rgb;
#endif
  return min(light, u_brightest);
}

void main() {
  vec2 reach = u_blur_reach, across = vec2(reach.x, -reach.y);
  vec3 sum = light_at(reach) + light_at(-reach) + light_at(across) + light_at(-across);
  fragment = vec4(min(0.25 * sum * u_gain, 0.5 * BRIGHTEST), 1.0 - u_kept);
}

#endif
