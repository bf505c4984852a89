// What a particle's quad shows. A program has only the looks that it names: plain GLOWS, all DOTS, CLOUDS, PICTURES, BOOKS or SHIMMER.
#ifdef SHADING

float glow_density() {
  return square(saturate(1.0 - length(v_uv)));
}

#ifdef DOTS
float dot_density() {
  float pixel = 2.0 * v_pixel, radius = length(v_uv);
  if (v_look == LOOK_SPARK) { // brightest and widest near its head
    float along = 0.5 + 0.5 * v_uv.x, girth = mix(0.45, 1.0, saturate(along + pixel));
    return 2.2 * along * smoothstep(0.0, 0.2, 1.0 - along) * square(saturate(1.0 - abs(v_uv.y) / girth));
  }
  if (v_look == LOOK_DISC)
    return saturate((1.0 - radius) / pixel);
  if (v_look == LOOK_RING) { // a sharp rim, and a wake that fades inwards
    float rim = max(0.025, pixel), depth = 1.0 - radius;
    return saturate(depth / rim) * (0.85 * exp(-square(max(depth / rim - 1.0, 0.0))) + 0.15 * square(square(saturate(1.0 - 2.4 * depth))));
  }
  return glow_density();
}
#endif

#ifdef PICTURES
vec4 shade_picture(mat2 uv_per_pixel) {
  vec2 uv = 0.5 + 0.5 * v_uv;
  float footprint = max(0.5 * max(length(uv_per_pixel[0] * v_frame_size), length(uv_per_pixel[1] * v_frame_size)), 1e-6);
  vec2 move = vec2(0.0);
#ifdef EVERY_FORCE
  move = signed_bytes(read_cell(vec4(v_motion.xy, max(v_motion_size, 1.0)), v_motion.z, uv, 1.0, false).xy) * v_motion_range;
#endif
  vec2 before = uv - move * v_frame_blend;
  vec4 texel = mix(read_cell(vec4(v_frame.xy, v_frame_size), v_frame.z, before, footprint, v_is_nearest != 0),
                   read_cell(vec4(v_next_frame.xy, v_frame_size), v_next_frame.z, before + move, footprint, v_is_nearest != 0), v_frame_blend);
  vec3 color = texel.rgb / max(texel.a, 1e-4);
  return vec4(v_color.rgb * (u_paint == PAINT_ALONE && !u_decode ? color : decode_srgb(color)), 1.0) * texel.a;
}
#endif

// Light, and how much it hides.
vec4 shade(mat2 uv_per_pixel) {
#ifdef GLOWS
  return v_color * glow_density();
#else
  vec4 result = vec4(0.0);
#ifdef DOTS
  result = vec4(v_color.rgb, 1.0) * dot_density();
  result.a = min(result.a, 1.0);
#endif
#ifdef CLOUDS
  if (v_shading == SHADING_CLOUD)
    result = shade_cloud();
#endif
#ifdef PICTURES
  if (v_shading == SHADING_PICTURE)
    result = shade_picture(uv_per_pixel);
#endif
#ifdef BOOKS
  result = shade_book();
#endif
  result = vec4(min(result.rgb, 1e3), result.a * (1.0 - v_additive)) * v_color.a;
#ifdef CLOUDS
  result /= max(result.a, 1.0); // one that stands for several can hide no more than everything
#endif
  return bounded(result);
#endif
}

#endif
#ifdef FRAGMENT

void main() {
#ifdef SHIMMER
  const float bending = 0.07; // of its width
  vec2 ripple = cells_at(vec3(v_uv * 2.2, 0.0) + v_grain * vec3(1.0, 1.0, 4.0)).xy;
  float strength = square(saturate(1.0 - dot(v_uv, v_uv))) * luminance(v_tint) * v_color.a;
  fragment = bounded(vec4(ripple * strength * bending * v_width, 0.0, 0.0));
#elif defined(POINTS) && defined(GLOWS)
  v_uv = (gl_FragCoord.xy - v_middle.xy) * v_middle.z;
  fragment = shade(mat2(v_middle.z));
#elif defined(POINTS)
  mat2 to_uv = mat2(v_to_uv.xy, v_to_uv.zw);
  v_uv = to_uv * (gl_FragCoord.xy - v_middle.xy);
  fragment = max(abs(v_uv.x), abs(v_uv.y)) < 1.0 ? shade(to_uv) : vec4(0.0);
#else
  fragment = shade(mat2(dFdx(v_uv), dFdy(v_uv)));
#endif
}

#endif
