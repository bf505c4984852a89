// Redraws the host's picture where shockwaves and heat bend it. u_source is that picture, and u_second_source says how
// far each pixel looks aside, in screen space.
#ifdef FRAGMENT

void main() {
  vec2 shift = second_source_at(v_uv).xy;
  if (dot(shift, shift) < 0.02 * 0.02)
    discard;
  vec2 mirrored = 1.0 - abs(1.0 - abs(v_uv + 0.5 * shift * u_to_clip)); // the picture's edge would smear
  vec2 pixel = clamp(mirrored * u_viewport, vec2(0.5), u_viewport - 0.5);
  fragment = textureLod(u_source, (u_corner + pixel) * u_source_area.zw, 0.0);
  fragment.rgb = u_encode ? encode_srgb(fragment.rgb) : fragment.rgb;
}

#endif
