// Lays one picture of linear light over another, as it is.
#ifdef FRAGMENT

void main() {
  vec4 source = source_at(v_uv);
  fragment = bounded(vec4(min(source.rgb, BRIGHTEST) * u_gain, source.a));
}

#endif
