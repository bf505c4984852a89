// One step down or up a pyramid of blurs. Four bilinear reads make a smooth kernel, so that a spark which crosses
// texels leaves no blocks and does not shimmer. After Marius Bjorge, "Bandwidth-Efficient Rendering", 2015.
#ifdef FRAGMENT

uniform vec4 u_blur; // how far apart the reads are, the weight of their mean, and that of what is already there

void main() {
  vec2 reach = u_blur.xy;
  vec3 sum = textureLod(u_source, v_uv + reach, 0.0).rgb + textureLod(u_source, v_uv - reach, 0.0).rgb +
             textureLod(u_source, v_uv + vec2(reach.x, -reach.y), 0.0).rgb +
             textureLod(u_source, v_uv - vec2(reach.x, -reach.y), 0.0).rgb;
  const float brightest = 24.0; // above this, more light would only veil the picture
  fragment = vec4(min(0.25 * sum, brightest) * u_blur.z, 1.0 - u_blur.w);
}

#endif
