// Lays the effects over the host's picture, with premultiplied alpha. The two sources are the sharp and the soft
// canvas, of which only one has smoke.
#ifdef FRAGMENT

uniform sampler2D u_bloom;
uniform vec3 u_grade;  // exposure, the strength of the bloom, and how hard the flash limit presses
uniform bool u_tone;   // false: the host takes linear light
uniform bool u_decode; // the target holds linear light

// Triangular noise of one step of 8 bits. It fades out towards black, so that pixels with no effect stay as they were.
vec3 dither(vec3 color) {
  uvec2 pixel = uvec2(v_uv * 2.0 / abs(u_to_clip));
  vec4 noise = random4(pixel.x, pixel.y);
  return color + (noise.x - noise.y) * min(color, 1.0 / 255.0);
}

void main() {
  vec4 effects = textureLod(u_source, v_uv, 0.0) + textureLod(u_second_source, v_uv, 0.0);
  vec3 light = min(effects.rgb, 6e4) + u_grade.y * textureLod(u_bloom, v_uv, 0.0).rgb;
  light = max(light * u_grade.x, 0.0);
  light = u_tone ? 1.0 - exp(-light) : light;

  // The limit bends luminance towards a ceiling of 1 / u_grade.z, and thins the smoke that would darken the host's.
  light /= 1.0 + u_grade.z * luminance(light);
  float cover = saturate(effects.a) / (1.0 + 0.1 * u_grade.z);

  if (u_tone)
    light = dither(encode_srgb(light));
  fragment = vec4(u_tone && u_decode ? decode_srgb(light) : light, cover);
}

#endif
