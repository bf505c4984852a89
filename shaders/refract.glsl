// Redraws the host's picture where shockwaves and heat bend it. u_source is that picture, and u_second_source says how
// far each pixel looks aside, in screen space.
#ifdef FRAGMENT

uniform vec4 u_scene; // the viewport within u_source: corner and size
uniform bool u_encode;

void main() {
  vec2 shift = textureLod(u_second_source, v_uv, 0.0).xy;
  if (dot(shift, shift) < 0.02 * 0.02)
    discard;
  vec2 margin = 0.25 * abs(u_to_clip), uv = clamp(v_uv + 0.5 * shift * u_to_clip, margin, 1.0 - margin);
  fragment = textureLod(u_source, u_scene.xy + uv * u_scene.zw, 0.0);
  fragment.rgb = u_encode ? encode_srgb(fragment.rgb) : fragment.rgb;
}

#endif
