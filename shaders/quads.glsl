// A draw of quads has no data of its own: each vertex finds its quad's number, and reads the scene's records.
#ifdef PLACING

uniform usampler2D u_frame;   // this frame's records
uniform usampler2D u_catalog; // those that change only with the assets

const vec4 NOWHERE = vec4(2.0, 2.0, 2.0, 1.0);

ivec2 texel_at(int index) {
  return ivec2(uvec2(uint(index) % uint(TEXTURE_SIDE), uint(index) / uint(TEXTURE_SIDE)));
}

uvec4 frame_texel(int index) {
  return texelFetch(u_frame, texel_at(index), 0);
}

uvec4 catalog_texel(int index) {
  return texelFetch(u_catalog, texel_at(index), 0);
}

#endif
#ifdef VERTEX

int padded_number() {
#ifdef POINTS
  return gl_InstanceID * POINTS_PER_INSTANCE + vertex_number;
#else
  return gl_InstanceID * QUADS_PER_INSTANCE + (vertex_number >> 2);
#endif
}

// The last instance is padded with repeats of the last quad, which place_vertex drops.
int quad_number() {
  return max(min(padded_number(), u_quads - 1), 0);
}

// Each of x and y is -1 or 1.
vec2 quad_corner() {
  return vec2(vertex_number & 1, (vertex_number >> 1) & 1) * 2.0 - 1.0;
}

void place_vertex(vec2 position, bool is_shown) {
  gl_Position = padded_number() < u_quads && is_shown ? vec4(position * u_to_clip, 0.0, 1.0) : NOWHERE;
}

#endif
