// Lays the effects over the host's picture, with premultiplied alpha. The two sources are the sharp and the soft
// canvas, of which only one has smoke; the soft one has the bloom.
#ifdef FRAGMENT

// What is left of the effects under a flash limit that cannot see the host's picture: too little to count on any.
const float BLIND_SHARE = 0.02;

// Triangular noise of one step of 8 bits. It fades out towards black, so that pixels with no effect stay as they were.
vec3 dither(vec3 color) {
  uvec2 pixel = uvec2(v_uv * u_viewport);
  vec4 noise = random4(pixel.x, pixel.y);
  return (noise.x - noise.y) * min(color, 1.0 / 255.0);
}

// encode_srgb for light up to 1, by a least-squares fit that needs no powers. It is within a fifth of a step of 8 bits.
vec3 encode_quickly(vec3 light) {
  vec3 root = sqrt(light);
  return mix(light * 12.92, 0.824996 * root + 0.305133 * sqrt(root) - 0.051746 * light - 0.078383, greaterThan(light, vec3(0.0031308)));
}

void main() {
  vec4 effects = texelFetch(u_source, ivec2(v_uv * u_source_area.xy), 0) + second_source_at(v_uv);
  vec3 light = min(clamp(effects.rgb, 0.0, BRIGHTEST) * u_gain, BRIGHTEST);
  vec3 toned = 1.0 - exp(-light), encoded = encode_quickly(max(toned, 0.0)), noise = dither(encoded);
  const float slope = 2.2; // of decoding, over the encoded value: near enough for a dither
  fragment = vec4(!u_tone ? light : u_decode ? toned + slope * encoded * noise : encoded + noise, saturate(effects.a));
  fragment = mix(fragment, BLIND_SHARE * u_flash_share * min(fragment, 1.0), u_damping);
}

#endif
