// One step down or up a pyramid of blurs. Four bilinear reads make a smooth kernel, so that a spark which crosses
// texels leaves no blocks and does not shimmer. After Marius Bjorge, "Bandwidth-Efficient Rendering", 2015.
#ifdef FRAGMENT

uniform vec4 u_blur; // how far apart the reads are, the weight of their mean, and that of what is already there

// The first step gathers both canvases.
vec3 light_at(vec2 offset) {
  vec3 light = textureLod(u_source, v_uv + offset, 0.0).rgb;
#ifdef GATHER
  const float brightest = 24.0; // above this, more light would only veil the picture
  light = min(light + textureLod(u_second_source, v_uv + offset, 0.0).rgb, brightest);
#endif
  return light;
}

void main() {
  vec2 reach = u_blur.xy, across = vec2(reach.x, -reach.y);
  vec3 sum = light_at(reach) + light_at(-reach) + light_at(across) + light_at(-across);
  fragment = vec4(0.25 * sum * u_blur.z, 1.0 - u_blur.w);
}

#endif
