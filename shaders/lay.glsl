// Lays one picture of linear light over another, as it is.
#ifdef FRAGMENT

uniform float u_gain;

void main() {
  vec4 source = textureLod(u_source, v_uv, 0.0);
  fragment = vec4(min(source.rgb, 6e4) * u_gain, saturate(source.a));
}

#endif
