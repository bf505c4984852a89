// Lays the effects over the host's picture, with premultiplied alpha. The two sources are the sharp and the soft
// canvas, of which only one has smoke; the soft one has the bloom.
#ifdef FRAGMENT

uniform float u_gain;  // the exposure
uniform bool u_tone;   // false: the host takes linear light
uniform bool u_decode; // the target holds linear light

// Triangular noise of one step of 8 bits. It fades out towards black, so that pixels with no effect stay as they were.
vec3 dither(vec3 color) {
  uvec2 pixel = uvec2(v_uv * 2.0 / abs(u_to_clip));
  vec4 noise = random4(pixel.x, pixel.y);
  return color + (noise.x - noise.y) * min(color, 1.0 / 255.0);
}

void main() {
  vec4 effects = texelFetch(u_source, ivec2(v_uv * vec2(textureSize(u_source, 0))), 0) + textureLod(u_second_source, v_uv, 0.0);
  vec3 light = clamp(effects.rgb, 0.0, 6e4) * u_gain;
  light = u_tone ? 1.0 - exp(-light) : light;
  if (u_tone)
    light = dither(encode_srgb(light));
  fragment = vec4(u_tone && u_decode ? decode_srgb(light) : light, saturate(effects.a));
}

#endif
