// A draw has no vertex data: each vertex finds its quad's number, and reads the records that src/render has written.
#ifdef PLACING

uniform usampler2D u_frame;   // this frame's records
uniform usampler2D u_catalog; // those that change only with the assets
uniform ivec3 u_batch;        // the first record's texel, the number of records, and the number of quads

const int QUADS_PER_INSTANCE = 64;
const vec4 NOWHERE = vec4(2.0, 2.0, 2.0, 1.0);

ivec2 texel_at(int index) {
  return ivec2(index & 2047, index >> 11);
}

uvec4 frame_bits(int index) {
  return texelFetch(u_frame, texel_at(index), 0);
}

vec4 frame_values(int index) {
  return uintBitsToFloat(frame_bits(index));
}

uvec4 catalog_bits(int index) {
  return texelFetch(u_catalog, texel_at(index), 0);
}

vec4 catalog_values(int index) {
  return uintBitsToFloat(catalog_bits(index));
}

#endif
#ifdef VERTEX

// The last instance is padded with repeats of the last quad, which place_vertex drops.
int quad_number() {
  return max(min(gl_InstanceID * QUADS_PER_INSTANCE + (gl_VertexID >> 2), u_batch.z - 1), 0);
}

// Each of x and y is -1 or 1.
vec2 quad_corner() {
  return vec2(gl_VertexID & 1, (gl_VertexID >> 1) & 1) * 2.0 - 1.0;
}

void place_vertex(vec2 position, bool is_shown) {
  bool exists = gl_InstanceID * QUADS_PER_INSTANCE + (gl_VertexID >> 2) < u_batch.z;
  gl_Position = exists && is_shown ? vec4(position * u_to_clip, 0.0, 1.0) : NOWHERE;
}

#endif
