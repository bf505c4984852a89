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
  return (noise.x - noise.y) * min(color, 1.0 / 255.0);
}

void main() {
  vec4 effects = texelFetch(u_source, ivec2(v_uv * vec2(textureSize(u_source, 0))), 0) + textureLod(u_second_source, v_uv, 0.0);
  vec3 light = clamp(effects.rgb, 0.0, 6e4) * u_gain;
  vec3 toned = 1.0 - exp(-light), encoded = encode_srgb(toned), noise = dither(encoded);
  const float slope = 2.2; // of decoding, over the encoded value: near enough for a dither
  fragment = vec4(!u_tone ? light : u_decode ? toned + slope * encoded * noise : encoded + noise, saturate(effects.a));
}

#endif
