// Lays one picture of linear light over another, as it is. Without MAGNIFY, the two have the same size.
#ifdef FRAGMENT

void main() {
#ifdef MAGNIFY
  vec4 source = source_at(v_uv);
#else
  vec4 source = texelFetch(u_source, ivec2(v_uv * u_source_area.xy), 0);
#endif
  fragment = bounded(vec4(min(source.rgb, BRIGHTEST) * u_gain, source.a));
}

#endif
