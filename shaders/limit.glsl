// The flash limit. u_source is the host's picture before the effects, and u_second_source after them. This takes each
// pixel back towards the first, until the two differ by too little to count as a flash, whatever the host has drawn.
#ifdef FRAGMENT

// Of relative luminance. With the rounding to 8 bits, the two together stay under the 0.10 that counts.
const float MOST_RISE = 0.072, MOST_FALL = 0.016;

void main() {
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  vec4 before = texelFetch(u_source, pixel, 0), after = texelFetch(u_second_source, pixel, 0);
  if (before == after)
    discard;
  before.rgb = u_decode ? decode_srgb(before.rgb) : before.rgb;
  after.rgb = u_decode ? decode_srgb(after.rgb) : after.rgb;

  // The root leaves some contrast within a fire.
  float change = luminance(after.rgb - before.rgb);
  float allowed = u_flash_share * (change > 0.0 ? MOST_RISE : MOST_FALL) * sqrt(clamp(abs(change) / 0.35, 1e-9, 1.0));
  fragment = mix(before, after, 1.0 / mix(1.0, max(abs(change) / allowed, 1.0), u_damping));
  fragment.rgb = u_encode ? encode_srgb(fragment.rgb) : fragment.rgb;
}

#endif
