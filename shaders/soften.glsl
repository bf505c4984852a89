// Blurs the soft canvas by about a texel. Magnified three times as it is, its texels would show as blocks.
#ifdef FRAGMENT

void main() {
  vec2 reach = u_blur_reach, across = vec2(reach.x, -reach.y);
  fragment = 0.25 * (source_at(v_uv + reach) + source_at(v_uv - reach) + source_at(v_uv + across) + source_at(v_uv - across));
}

#endif
